import type { PostgrestSingleResponse, Session } from "@supabase/supabase-js";
import { useQuery } from "@tanstack/react-query";
import { decodeJwt } from "jose";
import { useSyncExternalStore } from "react";
import { connect, supabase } from "../../client.ts";
import { handDraftsTo } from "../../drafts/registry.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { createStore } from "../../store.ts";
import { recallWorkspace } from "../../workspaces/chosen.ts";
import { failureIn, type ArrivalFailure } from "./arrival.ts";

export interface SessionUser {
  id: string;
  email: string;
  name: string | null;
  /** Only decides what is shown. The server checks the role on every admin call. */
  isAdmin: boolean;
}

interface SessionState {
  user: SessionUser | null;
  /** The server ended the last session; the user did not. */
  expired: boolean;
  /** The user logged out in this tab, so the page that they were on is not worth coming back to. */
  hasLeft: boolean;
  /** Why the link or the Google sign-in that led here did not work. */
  failure: ArrivalFailure | null;
}

const session = createStore<SessionState>({
  user: null,
  expired: false,
  hasLeft: false,
  failure: failureIn(location),
});
let lastUserId: string | undefined;

function toSessionUser({ user, access_token }: Session): SessionUser {
  const name: unknown = user.user_metadata.name;
  const claims = decodeJwt<{ app_metadata?: { role?: unknown } }>(access_token);
  return {
    id: user.id,
    email: user.email ?? "",
    name: typeof name === "string" && name ? name : null,
    isAdmin: claims.app_metadata?.role === "admin",
  };
}

function adopt(current: Session | null): void {
  const user = current?.user;
  const previous = session.get();
  if (previous.user && previous.user.id !== user?.id) queryClient.clear();
  recallWorkspace(user?.id);
  if (user) handDraftsTo(user.id);
  lastUserId = user?.id ?? lastUserId;
  session.set(
    current
      ? { user: toSessionUser(current), expired: false, hasLeft: false, failure: null }
      : { ...previous, user: null },
  );
}

function expire(): void {
  const state = session.get();
  // A request may still be refused after a logout. Before anyone is known, it was the stored session that was.
  if (!state.user && lastUserId) return;
  session.set({ ...state, expired: true });
  if (state.user) void supabase().auth.signOut({ scope: "local" });
}

/** This browser forgets the session first, so a server that cannot be told does not keep anyone signed in. */
export async function leave(): Promise<void> {
  session.set({ ...session.get(), hasLeft: true });
  await supabase().auth.signOut({ scope: "local" });
}

/**
 * The Data API takes a JWT until it expires, and shows a deleted user empty lists. So each page asks whether the
 * session still stands, and asks again when its tab comes back into view.
 */
export function useSessionCheck(pathname: string): void {
  useQuery({
    queryKey: ["auth", "session-check", pathname],
    gcTime: 0,
    retry: false,
    queryFn: async ({ signal }) => {
      const account = unwrap<PostgrestSingleResponse<string | null>>(await supabase().rpc("current_account"));
      if (account === null && !signal.aborted) expire();
      return account;
    },
  });
}

/** Resolves once it is known whether someone is signed in. */
export async function startSession(): Promise<null> {
  await connect(expire);
  const { data } = await supabase().auth.getSession();
  adopt(data.session);
  supabase().auth.onAuthStateChange((_event, current) => adopt(current));
  return null;
}

export function useSession(): SessionState {
  return useSyncExternalStore(session.subscribe, session.get);
}
