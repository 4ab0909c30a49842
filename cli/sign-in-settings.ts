import { z } from "zod";
import type { SignInSettings } from "../supabase/local/process/messages.ts";

/** The auth server gets these. The functions get only the mail server, for invitations to a workspace. */
export const SIGN_IN_FIELDS = {
  ASSAY_SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./, error: "must look like smtp://USER:PASSWORD@HOST:587" })
    .optional(),
  ASSAY_SMTP_FROM: z.string().regex(/\S@\S/, "must be an address such as assay@example.com").optional(),
  ASSAY_CONFIRM_EMAIL: z.stringbool("must be true or false").default(false),
  ASSAY_GOOGLE_CLIENT_ID: z.string().optional(),
  ASSAY_GOOGLE_CLIENT_SECRET: z.string().optional(),
};

type Given = z.infer<z.ZodObject<typeof SIGN_IN_FIELDS>>;
type TextSetting = Exclude<keyof Given, "ASSAY_CONFIRM_EMAIL">;

export function toSignInSettings(given: Given): SignInSettings {
  const smtp = bothOrNeither(given, "ASSAY_SMTP_URL", "ASSAY_SMTP_FROM");
  const google = bothOrNeither(given, "ASSAY_GOOGLE_CLIENT_ID", "ASSAY_GOOGLE_CLIENT_SECRET");
  return {
    smtp: smtp && { url: smtp[0], from: smtp[1] },
    google: google && { clientId: google[0], secret: google[1] },
    confirmEmail: given.ASSAY_CONFIRM_EMAIL,
  };
}

function bothOrNeither(given: Given, first: TextSetting, second: TextSetting): [string, string] | undefined {
  const [one, other] = [given[first], given[second]];
  if (one && other) return [one, other];
  if (one) throw new Error(`${second} must be set, because ${first} is.`);
  if (other) throw new Error(`${first} must be set, because ${second} is.`);
  return undefined;
}
