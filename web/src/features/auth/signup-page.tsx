import { Alert, Button, Form, Input } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { useSignUp, type Credentials } from "@/data/auth/mutations.ts";
import { AuthLayout } from "./auth-layout.tsx";

const EMAIL_RULE = {
  required: true,
  pattern: /^\s*[^\s@]+@[^\s@]+\.[^\s@]+\s*$/,
  message: "Please enter a valid email address.",
};

export function SignupPage(): ReactNode {
  const signUp = useSignUp();
  const [step, setStep] = useState<"email" | "password">("email");

  function submit({ email, password }: Credentials): void {
    if (step === "email") setStep("password");
    else signUp.mutate({ email: email.trim(), password });
  }

  return (
    <AuthLayout
      title="Create your account"
      subtitle="Free forever. No credit card."
      footer={
        <>
          Already have an account? <Link to="/login">Log in</Link>
        </>
      }
    >
      {signUp.error && (
        <Alert type="error" showIcon title="Registration failed." description={signUp.error.message} />
      )}
      {signUp.data?.needsConfirmation ? (
        <Alert
          type="success"
          showIcon
          title="Check your inbox"
          description={`Follow the link that we sent to ${signUp.variables.email} to finish signing up.`}
        />
      ) : (
        <Form<Credentials>
          name="signup"
          layout="vertical"
          size="large"
          requiredMark={false}
          onFinish={submit}
        >
          <Form.Item name="email" label="Email" rules={[EMAIL_RULE]} validateTrigger="onSubmit">
            <Input inputMode="email" autoComplete="username" autoFocus />
          </Form.Item>
          {step === "password" && (
            <Form.Item
              name="password"
              label="Password"
              rules={[{ required: true, message: "Please fill in all fields." }]}
            >
              <Input.Password autoComplete="new-password" autoFocus />
            </Form.Item>
          )}
          <Button type="primary" htmlType="submit" block loading={signUp.isPending}>
            {step === "email" ? "Continue" : "Sign Up"}
          </Button>
        </Form>
      )}
    </AuthLayout>
  );
}
