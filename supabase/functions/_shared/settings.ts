import { z } from "zod";

export type Environment = Record<string, string | undefined>;

const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });
const secret = z.string({ error: "must be set" });

function wholeNumber(min: number, max: number, fallback: number): z.ZodType<number> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error).default(fallback);
}

/** Supabase injects its API keys as a JSON object of named keys. */
const defaultKey = secret.transform((json, context) => {
  try {
    return z.object({ default: z.string() }).parse(JSON.parse(json)).default;
  } catch {
    context.addIssue('must be a JSON object with a "default" key');
    return z.NEVER;
  }
});

const settingsSchema = z.object({
  SUPABASE_URL: httpUrl,
  SUPABASE_PUBLISHABLE_KEYS: defaultKey,
  SUPABASE_SECRET_KEYS: defaultKey,
  ASSAY_WORKER_SECRET: secret.min(32, "must have at least 32 characters"),
  ASSAY_WORKER_URL: httpUrl.optional(),
  ASSAY_SANDBOX_URL: httpUrl.optional(),
  ASSAY_SIGNUP_WEBHOOK_URL: httpUrl.optional(),
  OPENAI_API_KEY: z
    .string()
    .regex(/^[!-~]+$/, "must not contain spaces or special characters")
    .optional(),
  OPENAI_BASE_URL: httpUrl.default("https://api.openai.com/v1"),
  ASSAY_CONCURRENCY: wholeNumber(1, 256, 16),
  ASSAY_DEFAULT_MODEL: z.string().default("gpt-6-luna"),
  ASSAY_CALL_TIMEOUT_SECONDS: wholeNumber(1, 1800, 60),
  ASSAY_LEASE_SECONDS: wholeNumber(2, 30, 15),
  // A hosted invocation can count on 75 s of wall clock and 2 s of CPU.
  ASSAY_WORKER_SECONDS: wholeNumber(2, 86_400, 75),
  ASSAY_WORKER_MAX_CALLS: wholeNumber(1, 10_000_000, 200),
});

export type Settings = z.infer<typeof settingsSchema>;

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
