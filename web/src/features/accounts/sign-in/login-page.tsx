import { Alert, Button, Form, Input } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useLogIn, type Credentials } from "@/data/accounts/sign-in/mutations.ts";
import { PROJECT } from "@/ui/layout/brand.tsx";
import styles from "./auth-layout.module.css";
import { AuthLayout } from "./auth-layout.tsx";
import { GoogleButton } from "./google-button.tsx";
import { useInvitedEmail } from "./invited.ts";
import { LoginNotice } from "./login-notice.tsx";

export function LoginPage(): ReactNode {
  const logIn = useLogIn();
  const invitedEmail = useInvitedEmail();

  return (
    <AuthLayout
      title="Log in"
      subtitle={PROJECT.description}
      footer={
        <>
          New to {PROJECT.name}?{" "}
          <Link to="/signup" state={{ invitedEmail }}>
            Sign up
          </Link>
        </>
      }
    >
      {logIn.isIdle && <LoginNotice />}
      {logIn.error && <Alert type="error" showIcon title={logIn.error.message} />}
      <GoogleButton label="Log in with Google" returnTo="/login" />
      <Form<Credentials>
        name="login"
        layout="vertical"
        size="large"
        requiredMark={false}
        initialValues={{ email: invitedEmail }}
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
      <Link to="/forgot" className={styles.aside}>
        Forgot password?
      </Link>
    </AuthLayout>
  );
}
