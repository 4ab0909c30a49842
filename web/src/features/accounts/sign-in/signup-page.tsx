import { passwordProblem } from "@domain/accounts/password.ts";
import { Alert, Button, Form, Input } from "antd";
import { useState, type ReactNode } from "react";
import { Link } from "react-router-dom";
import { WELCOME_PATH } from "@/data/accounts/sign-in/arrival.ts";
import { useSignUp, type Credentials } from "@/data/accounts/sign-in/mutations.ts";
import { useIsInviteOnly } from "@/data/accounts/sign-in/queries.ts";
import { AuthLayout } from "./auth-layout.tsx";
import { EMAIL_RULE } from "./email-rule.ts";
import { GoogleButton } from "./google-button.tsx";
import { useInvitedEmail } from "./invited.ts";

function checkPassword(_rule: unknown, password = ""): Promise<void> {
  const problem = passwordProblem(password);
  return problem ? Promise.reject(new Error(problem)) : Promise.resolve();
}

function SignupForm(): ReactNode {
  const signUp = useSignUp();
  const invitedEmail = useInvitedEmail();
  const [step, setStep] = useState<"email" | "password">(invitedEmail ? "password" : "email");

  function submit({ email, password }: Credentials): void {
    if (step === "email") setStep("password");
    else signUp.mutate({ email: email.trim(), password });
  }

  if (signUp.data?.needsConfirmation) {
    const description = `Follow the link that we sent to ${signUp.variables.email} to finish signing up.`;
    return <Alert type="success" showIcon title="Check your inbox" description={description} />;
  }
  return (
    <>
      {signUp.error && (
        <Alert type="error" showIcon title="Registration failed." description={signUp.error.message} />
      )}
      <GoogleButton label="Sign up with Google" returnTo={WELCOME_PATH} />
      <Form<Credentials>
        name="signup"
        layout="vertical"
        size="large"
        requiredMark={false}
        initialValues={{ email: invitedEmail }}
        onFinish={submit}
      >
        <Form.Item name="email" label="Email" rules={[EMAIL_RULE]} validateTrigger="onSubmit">
          <Input inputMode="email" autoComplete="username" autoFocus />
        </Form.Item>
        {step === "password" && (
          <Form.Item
            name="password"
            label="Password"
            rules={[{ required: true, message: "Please fill in all fields." }, { validator: checkPassword }]}
          >
            <Input.Password autoComplete="new-password" autoFocus />
          </Form.Item>
        )}
        <Button type="primary" htmlType="submit" block loading={signUp.isPending}>
          {step === "email" ? "Continue" : "Sign Up"}
        </Button>
      </Form>
    </>
  );
}

export function SignupPage(): ReactNode {
  const isInvited = useInvitedEmail() !== undefined;
  const isInviteOnly = useIsInviteOnly() && !isInvited;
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
      {isInviteOnly ? (
        <Alert
          type="info"
          showIcon
          title="Sign-up is by invitation only"
          description="Ask an administrator to invite you, then follow the link in the mail."
        />
      ) : (
        <SignupForm />
      )}
    </AuthLayout>
  );
}
