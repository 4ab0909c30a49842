import type { AuthError } from "@supabase/supabase-js";
import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { flushDrafts } from "../drafts/registry.ts";
import { RequestError } from "../request-error.ts";

export interface Credentials {
  email: string;
  password: string;
}

function toRequestError(error: AuthError): RequestError {
  const message = error.code === "invalid_credentials" ? "Invalid credentials" : error.message;
  return new RequestError(message, error.status ?? 0, error.code);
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
      const { data, error } = await supabase().auth.signUp(credentials);
      if (error) throw toRequestError(error);
      return { needsConfirmation: data.session === null };
    },
  });
}

export function useLogOut(): UseMutationResult<void, Error, void> {
  return useMutation({
    meta: { failure: "Failed to log out" },
    mutationFn: async () => {
      await flushDrafts();
      const { error } = await supabase().auth.signOut({ scope: "local" });
      if (error) throw toRequestError(error);
    },
  });
}
