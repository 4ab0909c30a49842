import { z } from "zod";
import type { SignInSettings } from "../supabase/local/process/messages.ts";
import { readEnvironment } from "./environment.ts";
import { FUNCTION_SETTING } from "./setting-names.ts";
import { SIGN_IN_FIELDS, toSignInSettings } from "./sign-in-settings.ts";

export interface Settings {
  databaseUrl: string | undefined;
  publicUrl: string | undefined;
  authAttempts: number;
  signIn: SignInSettings;
  /** Every other `ASSAY_*` and `OPENAI_*` setting. The functions check the ones that they read. */
  forFunctions: Record<string, string>;
}

const WHOLE_NUMBER = "must be a whole number, 1 or more";

// No message repeats its value, which may hold a password.
const schema = z.object({
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "must look like postgres://USER:PASSWORD@HOST:5432/DATABASE" })
    .optional(),
  ASSAY_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: "must be an address such as https://assay.example.com" })
    .transform((text) => new URL(text))
    .refine((url) => url.href === `${url.origin}/`, "must be only a scheme, a host and a port, with no path")
    .optional(),
  ASSAY_AUTH_ATTEMPTS: z.coerce.number(WHOLE_NUMBER).int(WHOLE_NUMBER).min(1, WHOLE_NUMBER).default(10),
  ...SIGN_IN_FIELDS,
});

export function readSettings(): Settings {
  const environment = readEnvironment();
  const { data, error } = schema.safeParse(environment);
  if (error) throw new Error(error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(" "));
  return {
    databaseUrl: data.DATABASE_URL,
    publicUrl: data.ASSAY_PUBLIC_URL?.origin,
    authAttempts: data.ASSAY_AUTH_ATTEMPTS,
    signIn: toSignInSettings(data),
    forFunctions: Object.fromEntries(
      Object.entries(environment).filter(
        ([name]) =>
          FUNCTION_SETTING.test(name) && (!(name in SIGN_IN_FIELDS) || name.startsWith("ASSAY_SMTP_")),
      ),
    ),
  };
}
