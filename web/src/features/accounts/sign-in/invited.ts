import { useLocation } from "react-router-dom";

/** What an invitation's page hands to the forms for signing up and logging in. */
export interface Invited {
  invitedEmail: string;
}

export function useInvitedEmail(): string | undefined {
  return (useLocation().state as Partial<Invited> | null)?.invitedEmail;
}
