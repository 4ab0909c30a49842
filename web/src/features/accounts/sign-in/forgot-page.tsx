import { Alert, Button, Form, Input } from "antd";
import type { ReactNode } from "react";
import { Link } from "react-router-dom";
import { useRequestReset } from "@/data/accounts/sign-in/mutations.ts";
import { AuthLayout } from "./auth-layout.tsx";
import { EMAIL_RULE } from "./email-rule.ts";

export function ForgotPage(): ReactNode {
  const request = useRequestReset();

  return (
    <AuthLayout
      title="Forgot your password?"
      subtitle="We will send you a link to choose a new one."
      footer={<Link to="/login">Back to login</Link>}
    >
      {request.error && (
        <Alert type="error" showIcon title="Failed to send reset email" description={request.error.message} />
      )}
      {request.isSuccess ? (
        <Alert
          type="success"
          showIcon
          title="Check your inbox"
          description={`If ${request.variables} has an account, a reset link is on its way.`}
        />
      ) : (
        <Form<{ email: string }>
          name="forgot"
          layout="vertical"
          size="large"
          requiredMark={false}
          onFinish={({ email }) => request.mutate(email.trim())}
        >
          <Form.Item name="email" label="Email" rules={[EMAIL_RULE]} validateTrigger="onSubmit">
            <Input inputMode="email" autoComplete="username" autoFocus />
          </Form.Item>
          <Button type="primary" htmlType="submit" block loading={request.isPending}>
            Send Reset Email
          </Button>
        </Form>
      )}
    </AuthLayout>
  );
}
