// The small build of zod, because `assay eval` waits for this to load.
import * as z from "zod/mini";

const secret = z.string().check(z.minLength(32));

export const secretsSchema = z.object({
  jwtSecret: secret,
  publishableKey: secret,
  secretKey: secret,
  workerSecret: secret,
  encryptionKey: secret,
});
export type Secrets = z.infer<typeof secretsSchema>;
