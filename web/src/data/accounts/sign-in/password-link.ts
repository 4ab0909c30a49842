import { AuthClient, type AuthError } from "@supabase/supabase-js";
import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { authEndpoint, supabase } from "../../client.ts";
import { RequestError } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";
import { failureIn, fragmentOf } from "./arrival.ts";
import { toRequestError } from "./auth-error.ts";

const MISSING = "Invalid or missing reset token.";
const INVALID = "Invalid or expired token.";

export interface PasswordLink {
  /** Empty for Supabase's default link, which brings a session in its fragment instead. */
  token: string;
  isInvitation: boolean;
}

type Auth = InstanceType<typeof AuthClient>;
const clients = new Map<string, Auth>();

/**
 * A link can be verified only once, and gives a session. That is kept for this tab, so that a reload finds it,
 * and apart from the app's own, so that opening a link logs nobody in or out.
 */
function authFor({ token }: PasswordLink): Auth {
  const client =
    clients.get(token) ??
    new AuthClient({
      ...authEndpoint(),
      storage: sessionStorage,
      storageKey: `password-link-${token}`,
      detectSessionInUrl: false,
      autoRefreshToken: false,
    });
  clients.set(token, client);
  return client;
}

function toLinkError(error: AuthError): Error {
  if (!error.status) return new Error("Network error");
  const isSpent = error.name === "AuthSessionMissingError" || [401, 403].includes(error.status);
  return isSpent ? new RequestError(INVALID, error.status) : toRequestError(error);
}

function emailOf({ data, error }: Awaited<ReturnType<Auth["verifyOtp"]>>): string {
  if (error) throw toLinkError(error);
  return data.user?.email ?? "";
}

async function openLink(link: PasswordLink): Promise<string> {
  const auth = authFor(link);
  if (failureIn(location)) throw new RequestError(INVALID, 403);
  const { access_token, refresh_token, type } = Object.fromEntries(fragmentOf(location));
  if (access_token && refresh_token) {
    const email = emailOf(await auth.setSession({ access_token, refresh_token }));
    history.replaceState(history.state, "", `?${new URLSearchParams({ type: type ?? "recovery" })}`);
    return email;
  }

  const { session } = (await auth.getSession()).data;
  if (session) return session.user.email ?? "";
  if (!link.token) throw new RequestError(MISSING, 400);
  return emailOf(
    await auth.verifyOtp({ token_hash: link.token, type: link.isInvitation ? "invite" : "recovery" }),
  );
}

/** The address of the account that the link is for. */
export function useLinkEmail(link: PasswordLink): UseQueryResult<string> {
  return useQuery({
    queryKey: ["auth", "password-link", link.token],
    queryFn: () => openLink(link),
    staleTime: Infinity,
    retry: false,
  });
}

/** Ends this browser's session and all of the account's, as whoever knew the old password may hold one. */
export function useSetPassword(link: PasswordLink): UseMutationResult<void, Error, string> {
  return useMutation({
    mutationFn: async (password: string) => {
      const { error } = await authFor(link).updateUser({ password });
      if (error) throw toLinkError(error);
      await supabase().auth.signOut({ scope: "local" });
      await authFor(link).signOut({ scope: "global" });
    },
  });
}
