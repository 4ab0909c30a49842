import { Alert, Button, Form, Input } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useLogIn, type Credentials } from "@/data/auth/mutations.ts";
import { useSession } from "@/data/auth/session.ts";
import { PROJECT } from "@/ui/brand.tsx";
import { AuthLayout } from "./auth-layout.tsx";

export function LoginPage(): ReactNode {
  const logIn = useLogIn();
  const { expired } = useSession();

  return (
    <AuthLayout
      title="Log in"
      subtitle={PROJECT.description}
      footer={
        <>
          New to {PROJECT.name}? <Link to="/signup">Sign up</Link>
        </>
      }
    >
      {expired && logIn.isIdle && (
        <Alert type="warning" showIcon title="Session expired. Please login again." />
      )}
      {logIn.error && <Alert type="error" showIcon title={logIn.error.message} />}
      <Form<Credentials>
        name="login"
        layout="vertical"
        size="large"
        requiredMark={false}
        onFinish={({ email, password }) => logIn.mutate({ email: email.trim(), password })}
      >
        <Form.Item
          name="email"
          label="Email"
          rules={[{ required: true, message: "Please enter your email." }]}
        >
          <Input inputMode="email" autoComplete="username" autoFocus />
        </Form.Item>
        <Form.Item
          name="password"
          label="Password"
          rules={[{ required: true, message: "Please enter your password." }]}
        >
          <Input.Password autoComplete="current-password" />
        </Form.Item>
        <Button type="primary" htmlType="submit" block loading={logIn.isPending}>
          Log In
        </Button>
      </Form>
    </AuthLayout>
  );
}
