import { z } from "zod";

export type Environment = Record<string, string | undefined>;

const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });
const secret = z.string({ error: "must be set" });

function wholeNumber(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error).default(fallback);
}

function jsonSetting<Value>(schema: z.ZodType<Value>, problem: string): z.ZodType<Value> {
  return secret.transform((json, context) => {
    try {
      return schema.parse(JSON.parse(json));
    } catch {
      context.addIssue(problem);
      return z.NEVER;
    }
  });
}

/** Supabase injects its API keys as a JSON object of named keys. */
const defaultKey = jsonSetting(
  z.object({ default: z.string() }).transform((keys) => keys.default),
  'must be a JSON object with a "default" key',
);

const ENCRYPTION_KEY = "must be 32 bytes in base64";
const encryptionKey = z
  .base64(ENCRYPTION_KEY)
  .transform((text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)))
  .refine((bytes) => bytes.length === 32, ENCRYPTION_KEY);

const signingKeySchema = z.union([
  z.looseObject({
    kty: z.literal("oct"),
    alg: z.literal("HS256").default("HS256"),
    k: z.string(),
    kid: z.string().optional(),
  }),
  z.looseObject({
    kty: z.literal("EC"),
    alg: z.literal("ES256").default("ES256"),
    d: z.string(),
    kid: z.string(),
  }),
]);

const settingsSchema = z.object({
  SUPABASE_URL: httpUrl,
  SUPABASE_PUBLISHABLE_KEYS: defaultKey,
  SUPABASE_SECRET_KEYS: defaultKey,
  ASSAY_WORKER_SECRET: secret.min(32, "must have at least 32 characters"),
  ASSAY_ENCRYPTION_KEY: encryptionKey,
  ASSAY_SIGNING_KEY: jsonSetting(signingKeySchema, "must be a private JWK: HS256, or ES256 with a kid"),
  ASSAY_RATE_LIMIT: wholeNumber(1, 100_000_000, 1200),
  ASSAY_ALLOW_PRIVATE_URLS: z
    .enum(["none", "loopback", "private", "all"], "must be none, loopback, private or all")
    .default("none"),
  ASSAY_PUBLIC_URL: httpUrl.optional(),
  ASSAY_SMTP_URL: z.url({ protocol: /^smtps?$/, error: "must be an smtp or smtps URL" }).optional(),
  ASSAY_SMTP_FROM: z.string().optional(),
  ASSAY_WORKER_URL: httpUrl.optional(),
  ASSAY_SANDBOX_URL: httpUrl.optional(),
  ASSAY_SIGNUP_WEBHOOK_URL: httpUrl.optional(),
  OPENAI_API_KEY: z
    .string()
    .regex(/^[!-~]+$/, "must not contain spaces or special characters")
    .optional(),
  OPENAI_BASE_URL: httpUrl.default("https://api.openai.com/v1"),
  // Only spares the early refusal of a model with no price. The ledger goes by accounts.owns_platform_key.
  ASSAY_KEY_IS_OWN: z.stringbool("must be true or false").default(false),
  ASSAY_LOG_LEVEL: z.enum(["error", "info"], "must be error or info").default("error"),
  ASSAY_CONCURRENCY: wholeNumber(1, 256, 16),
  ASSAY_DEFAULT_MODEL: z.string().default("gpt-6-luna"),
  ASSAY_CALL_TIMEOUT_SECONDS: wholeNumber(1, 1800, 60),
  ASSAY_LEASE_SECONDS: wholeNumber(2, 30, 15),
  // A hosted invocation can count on 75 s of wall clock and 2 s of CPU.
  // Hosted Supabase answers 504 after 150 s.
  ASSAY_ASSISTANT_SECONDS: wholeNumber(2, 86_400, 140),
  ASSAY_WORKER_SECONDS: wholeNumber(2, 86_400, 75),
  ASSAY_WORKER_MAX_CALLS: wholeNumber(1, 10_000_000, 200),
});

export type Settings = z.infer<typeof settingsSchema>;

/** The address of one of the web app's pages. Only its path, when the server does not know where the app is. */
export function pageUrl({ ASSAY_PUBLIC_URL: site = "" }: Settings, path: string): string {
  return site.replace(/\/$/, "") + path;
}

/** Throws one line that names the setting. It never holds the value, which may be a key. */
export function readSettings(environment: Environment): Settings {
  const given = Object.entries(environment).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const parsed = settingsSchema.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const problems = parsed.error.issues.map(
      ({ path, message }) => `The setting ${path.join(".")} ${message}.`,
    );
    throw new Error(problems.join(" "));
  }
  if (parsed.data.ASSAY_WORKER_SECONDS <= parsed.data.ASSAY_CALL_TIMEOUT_SECONDS) {
    throw new Error("The setting ASSAY_WORKER_SECONDS must be greater than ASSAY_CALL_TIMEOUT_SECONDS.");
  }
  return parsed.data;
}
