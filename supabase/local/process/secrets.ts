import { z } from "zod";

const secret = z.string().min(32);

export const secretsSchema = z.object({
  jwtSecret: secret,
  publishableKey: secret,
  secretKey: secret,
  workerSecret: secret,
  encryptionKey: secret,
});
export type Secrets = z.infer<typeof secretsSchema>;
