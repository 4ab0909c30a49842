import { useQuery } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { authEndpoint } from "../client.ts";
import { RequestError } from "../request-error.ts";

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

export const INVITE_ONLY_KEY = ["auth", "invite-only"];

/** The database enforces it, and Supabase Auth does not pass its reason on. This lets a screen say why. */
export function useIsInviteOnly(): boolean {
  const { data } = useQuery({
    queryKey: INVITE_ONLY_KEY,
    queryFn: () => callApi<{ invite_only: boolean }>("GET", "/sign-up"),
  });
  return data?.invite_only ?? false;
}
