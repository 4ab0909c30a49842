import { Alert } from "antd";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router-dom";
import { useIsInviteOnly } from "@/data/accounts/sign-in/queries.ts";
import { useSession } from "@/data/accounts/sign-in/session.ts";

function GoogleFailure({ declined }: { declined: boolean }): ReactNode {
  const advice = useIsInviteOnly()
    ? "Sign-up is by invitation only. Use the address that you were invited with."
    : "Please try again.";
  const description = declined ? "Access was not granted." : advice;
  return <Alert type="error" showIcon title="Login with Google failed." description={description} />;
}

/** Why the user has come to the login page. */
export function LoginNotice(): ReactNode {
  const [query] = useSearchParams();
  const { expired, failure } = useSession();

  if (query.get("reset") === "1") {
    return (
      <Alert
        type="success"
        showIcon
        title="Your password has been reset. Please log in with your new password."
      />
    );
  }
  if (failure === "expired-link") {
    return <Alert type="error" showIcon title="This link has expired or has already been used." />;
  }
  if (failure) return <GoogleFailure declined={failure === "google-declined"} />;
  return expired && <Alert type="warning" showIcon title="Session expired. Please login again." />;
}
