import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router-dom";
import { fragmentOf } from "@/data/accounts/sign-in/arrival.ts";
import { isDeadLink, useLinkEmail } from "@/data/accounts/sign-in/password-link.ts";
import { PROJECT } from "@/ui/layout/brand.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { AuthLayout } from "./auth-layout.tsx";
import { NewPasswordForm } from "./new-password-form.tsx";

export function ResetPasswordPage(): ReactNode {
  const location = useLocation();
  const query = new URLSearchParams(location.search);
  const type = query.get("type") ?? fragmentOf(location).get("type");
  const link = { token: query.get("token") ?? "", isInvitation: type === "invite" };
  const { data: email, error, refetch } = useLinkEmail(link);

  return (
    <AuthLayout
      title={link.isInvitation ? `Welcome to ${PROJECT.name}` : "Reset your password"}
      subtitle="Choose a password for your account."
      footer={<Link to="/login">Back to login</Link>}
    >
      {error ? (
        <>
          <Alert type="error" showIcon title={error.message} />
          {isDeadLink(error) ? (
            <LinkButton size="large" to="/forgot">
              Request a new link
            </LinkButton>
          ) : (
            <Button size="large" onClick={() => void refetch()}>
              Try again
            </Button>
          )}
        </>
      ) : email === undefined ? (
        <Loading label="Checking your link..." />
      ) : (
        <NewPasswordForm link={link} email={email} />
      )}
    </AuthLayout>
  );
}
