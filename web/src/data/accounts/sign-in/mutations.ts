import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { queryClient } from "../../query-client.ts";
import { useMutation } from "../../use-mutation.ts";
import { RESET_PASSWORD_PATH, WELCOME_PATH } from "./arrival.ts";
import { toRequestError } from "./auth-error.ts";
import { destination } from "./destination.ts";
import { INVITE_ONLY_KEY } from "./queries.ts";
import { leave } from "./session.ts";

export interface Credentials {
  email: string;
  password: string;
}

export function useLogIn(): UseMutationResult<void, Error, Credentials> {
  return useMutation({
    mutationFn: async (credentials: Credentials) => {
      const { error } = await supabase().auth.signInWithPassword(credentials);
      if (error) throw toRequestError(error);
    },
  });
}

export function useSignUp(): UseMutationResult<{ needsConfirmation: boolean }, Error, Credentials> {
  return useMutation({
    mutationFn: async (credentials: Credentials) => {
      // The mail's link opens in another tab, and Auth puts the session in the fragment.
      const [path = ""] = (destination() ?? WELCOME_PATH).split("#");
      const options = { emailRedirectTo: location.origin + path };
      const { data, error } = await supabase().auth.signUp({ ...credentials, options });
      if (error) throw toRequestError(error);
      return { needsConfirmation: data.session === null };
    },
    onError: () => queryClient.invalidateQueries({ queryKey: INVITE_ONLY_KEY }),
  });
}

/** Leaves for Google's consent page, and comes back to the given path, or through the login page to a deep link. */
export function useGoogleSignIn(): UseMutationResult<void, Error, string> {
  return useMutation({
    mutationFn: async (returnTo: string) => {
      const options = { redirectTo: location.origin + (destination() ? "/login" : returnTo) };
      const { error } = await supabase().auth.signInWithOAuth({ provider: "google", options });
      if (error) throw toRequestError(error);
    },
  });
}

export function useRequestReset(): UseMutationResult<void, Error, string> {
  return useMutation({
    mutationFn: async (email: string) => {
      const redirectTo = location.origin + RESET_PASSWORD_PATH;
      const { error } = await supabase().auth.resetPasswordForEmail(email, { redirectTo });
      if (error) throw toRequestError(error);
    },
  });
}

export function useLogOut(): UseMutationResult<void, Error, void> {
  return useMutation({
    meta: { failure: "Failed to log out" },
    mutationFn: leave,
  });
}
