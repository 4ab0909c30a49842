import { passwordProblem } from "@domain/accounts/password.ts";
import { Alert, Button, Form, Input } from "antd";
import { useEffect, useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { isDeadLink, useSetPassword, type PasswordLink } from "@/data/accounts/sign-in/password-link.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";

const REDIRECT_MS = 2_000;

interface Fields {
  password?: string;
  confirmation?: string;
}

function PasswordSaved(): ReactNode {
  const navigate = useNavigate();
  useEffect(() => {
    const timer = setTimeout(() => void navigate("/login?reset=1", { replace: true }), REDIRECT_MS);
    return () => clearTimeout(timer);
  }, [navigate]);
  return <Alert type="success" showIcon title="Password saved. Taking you to the login page..." />;
}

export function NewPasswordForm({ link, email }: { link: PasswordLink; email: string }): ReactNode {
  const save = useSetPassword(link);
  const [problem, setProblem] = useState<string>();

  function submit({ password, confirmation }: Fields): void {
    save.reset();
    setProblem(undefined);
    if (!password || !confirmation) setProblem("Please enter and confirm your new password.");
    else if (password !== confirmation) setProblem("Passwords do not match.");
    else if (passwordProblem(password)) setProblem(passwordProblem(password));
    else save.mutate(password);
  }

  if (save.isSuccess) return <PasswordSaved />;
  return (
    <>
      {problem && <Alert type="error" showIcon title={problem} />}
      {save.error && (
        <Alert type="error" showIcon title="Failed to reset password." description={save.error.message} />
      )}
      {isDeadLink(save.error) && (
        <LinkButton size="large" to="/forgot">
          Request a new link
        </LinkButton>
      )}
      <Form<Fields> name="reset" layout="vertical" size="large" initialValues={{ email }} onFinish={submit}>
        <Form.Item name="email" label="Email" hidden={email === ""}>
          <Input readOnly variant="filled" autoComplete="username" />
        </Form.Item>
        <Form.Item name="password" label="New password">
          <Input.Password autoComplete="new-password" autoFocus />
        </Form.Item>
        <Form.Item name="confirmation" label="Confirm password">
          <Input.Password autoComplete="new-password" />
        </Form.Item>
        <Button type="primary" htmlType="submit" block loading={save.isPending}>
          {link.isInvitation ? "Set Password" : "Reset Password"}
        </Button>
      </Form>
    </>
  );
}
