import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router-dom";
import { verificationUrl } from "@/data/accounts/sign-in/queries.ts";
import { AuthLayout } from "./auth-layout.tsx";

/** Mail scanners open every link, and would spend one that acted at once. They press no buttons. */
export function ConfirmPage(): ReactNode {
  const [query] = useSearchParams();
  const isSignUp = query.get("type") !== "magiclink";

  return (
    <AuthLayout
      title={isSignUp ? "Confirm your address" : "Log in with your link"}
      subtitle="The link from your mail works once."
      footer={<Link to="/login">Back to login</Link>}
    >
      {query.get("token") ? (
        <Button type="primary" size="large" onClick={() => location.assign(verificationUrl(query))}>
          {isSignUp ? "Confirm and Log In" : "Log In"}
        </Button>
      ) : (
        <Alert type="error" showIcon title="This link is incomplete. Copy all of it from the mail." />
      )}
    </AuthLayout>
  );
}
