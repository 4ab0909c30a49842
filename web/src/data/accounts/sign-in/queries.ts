import { useQuery } from "@tanstack/react-query";
import { authEndpoint, supabase } from "../../client.ts";
import { RequestError, UNREACHABLE } from "../../request-error.ts";

async function fetchHasGoogle(): Promise<boolean> {
  const { url, headers } = authEndpoint();
  const response = await fetch(`${url}/settings`, { headers });
  if (!response.ok) throw new RequestError("Failed to fetch the sign-in settings", response.status);
  const { external } = (await response.json()) as { external: { google?: boolean } };
  return external.google === true;
}

/** Undefined until the auth server has said. */
export function useHasGoogle(): boolean | undefined {
  return useQuery({ queryKey: ["auth", "google"], queryFn: fetchHasGoogle, staleTime: Infinity }).data;
}

/** Where Auth spends a mailed link. It decides itself which redirects are allowed. */
export function verificationUrl(link: URLSearchParams): string {
  return `${authEndpoint().url}/verify?${link}`;
}

export const INVITE_ONLY_KEY = ["auth", "invite-only"];

// Not through callApi, which would bring zod to the login page.
async function fetchIsInviteOnly(): Promise<boolean> {
  const answer = await supabase().functions.invoke<{ invite_only: boolean }>("api/sign-up", {
    method: "GET",
  });
  if (!answer.data) throw new RequestError(UNREACHABLE, 0);
  return answer.data.invite_only;
}

/** The database enforces it, and Supabase Auth does not pass its reason on. This lets a screen say why. */
export function useIsInviteOnly(): boolean {
  return useQuery({ queryKey: INVITE_ONLY_KEY, queryFn: fetchIsInviteOnly }).data ?? false;
}
