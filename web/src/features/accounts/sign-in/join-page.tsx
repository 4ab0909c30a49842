import type { InvitationOffer } from "@contract/workspaces/invitation.ts";
import type { Role } from "@domain/workspaces/roles.ts";
import { Alert, Button } from "antd";
import type { ReactNode } from "react";
import { Link, useLocation, useNavigate, useParams } from "react-router-dom";
import { forgetDestination, rememberDestination } from "@/data/accounts/sign-in/destination.ts";
import { useLogOut } from "@/data/accounts/sign-in/mutations.ts";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { useAcceptInvitation, useInvitationOffer } from "@/data/workspaces/invitations.ts";
import { Loading } from "@/ui/states/loading.tsx";
import { AuthLayout } from "./auth-layout.tsx";
import type { Invited } from "./invited.ts";

const OFFERS: Record<Role, string> = {
  owner: "an owner, who builds and runs prompts and manages the members and keys",
  editor: "an editor, who builds and runs prompts",
  reviewer: "a reviewer, who reads results, grades outputs and comments",
};

function SignInFirst({ offer }: { offer: InvitationOffer }): ReactNode {
  const { pathname } = useLocation();
  const navigate = useNavigate();
  const goTo = (path: string) => (): void => {
    rememberDestination(pathname);
    void navigate(path, { state: { invitedEmail: offer.email } satisfies Invited });
  };
  return (
    <>
      <p>To join, you need an account with the address {offer.email}.</p>
      {!offer.accepted && (
        <Button type="primary" size="large" onClick={goTo("/signup")}>
          Create an Account
        </Button>
      )}
      <Button size="large" onClick={goTo("/login")}>
        Log In
      </Button>
    </>
  );
}

function Answer({ token, offer }: { token: string; offer: InvitationOffer }): ReactNode {
  const { user } = useSession();
  const accept = useAcceptInvitation(token);
  const logOut = useLogOut();
  const navigate = useNavigate();
  if (!user) return <SignInFirst offer={offer} />;

  if (user.email.toLowerCase() !== offer.email) {
    return (
      <>
        <Alert
          type="warning"
          showIcon
          title={`This invitation is for ${offer.email}, and you are logged in as ${user.email}.`}
        />
        <Button size="large" loading={logOut.isPending} onClick={() => logOut.mutate()}>
          Log Out
        </Button>
      </>
    );
  }
  return (
    <>
      {accept.error && <Alert type="error" showIcon title={accept.error.message} />}
      <Button
        type="primary"
        size="large"
        loading={accept.isPending || accept.isSuccess}
        onClick={() =>
          accept.mutate(undefined, { onSuccess: () => void navigate("/tasks", { replace: true }) })
        }
      >
        {offer.accepted ? "Open the Workspace" : "Join"}
      </Button>
    </>
  );
}

/** Opening the link changes nothing, so a mail scanner cannot use it up. */
export function JoinPage(): ReactNode {
  const { token = "" } = useParams();
  const { data: offer, error } = useInvitationOffer(token);
  return (
    <AuthLayout
      title={offer ? `Join ${offer.workspace_name}` : "Invitation"}
      subtitle={
        offer ? `${offer.invited_by} invites you as ${OFFERS[offer.role]}.` : "To a team's workspace."
      }
      footer={
        <Link to="/" onClick={forgetDestination}>
          Go to Assay
        </Link>
      }
    >
      {error && <Alert type="error" showIcon title={error.message} />}
      {!error && (offer ? <Answer token={token} offer={offer} /> : <Loading />)}
    </AuthLayout>
  );
}
