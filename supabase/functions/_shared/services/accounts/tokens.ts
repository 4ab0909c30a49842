import { base64url, importJWK, SignJWT } from "jose";
import { z } from "zod";
import { sha256 } from "../../crypto.ts";
import { unwrap } from "../../db/unwrap.ts";
import { type CreatedToken, type TokenFields, tokenSchema } from "../../contract/accounts/token.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import type { Settings } from "../../settings.ts";
import { maskOf, seal, unseal } from "../../vault.ts";

/** The prefix lets a secret scanner, and us, know a token on sight. */
const PREFIX = "assay_";
export const TOKEN_SHAPE = new RegExp(`^${PREFIX}[\\w-]{43}$`);

const identitySchema = z.object({ token_id: z.string(), user_id: z.string(), workspace_id: z.string() });
type TokenIdentity = z.infer<typeof identitySchema>;

function newToken(): { token: string; token_hash: string; masked_token: string } {
  const token = PREFIX + base64url.encode(crypto.getRandomValues(new Uint8Array(32)));
  return { token, token_hash: sha256(token), masked_token: PREFIX + maskOf(token) };
}

export async function createToken(
  { service }: Runtime,
  userId: string,
  fields: Required<TokenFields>,
): Promise<CreatedToken> {
  const { token, ...stored } = newToken();
  const row = { ...fields, ...stored, user_id: userId };
  return {
    ...tokenSchema.parse(unwrap(await service.from("api_tokens").insert(row).select().single())),
    token,
  };
}

/** The user's platform token, which is made on first sight. A refresh ends the old one in the same statement. */
export async function platformToken(
  { service, settings }: Runtime,
  userId: string,
  action: "read" | "refresh",
): Promise<string> {
  const binding = `platform token ${userId}`;
  const offered = newToken();
  const kept = await service.rpc("keep_platform_token", {
    p_user: userId,
    p_hash: offered.token_hash,
    p_masked: offered.masked_token,
    p_encrypted: await seal(settings, offered.token, binding),
    p_replace: action === "refresh",
  });
  const token = await unseal(settings, unwrap(kept), binding);
  if (!token) throw new Refusal(409, "The server's encryption key has changed. Refresh the token to see it.");
  return token;
}

/** The arguments with which SQL admits one request: it checks the token's scope and rate, and records the action. */
export function tokenArguments(
  settings: Settings,
  token: string,
  action: string,
): { p_hash: string; p_rate: number; p_path: string } {
  return { p_hash: sha256(token), p_rate: settings.ASSAY_RATE_LIMIT, p_path: action };
}

export async function admitToken(
  { service, settings }: Runtime,
  token: string,
  action: string,
  scope: "full" | "run" = "full",
): Promise<TokenIdentity> {
  const identity = await service.rpc("identify_token", {
    ...tokenArguments(settings, token, action),
    p_scope: scope,
  });
  return identitySchema.parse(unwrap(identity));
}

/** A JWT of the token's owner, for row-level security. It stays on the server, reaches one workspace, and is no admin's. */
export async function ownerJwt(
  settings: Settings,
  { token_id, user_id, workspace_id }: TokenIdentity,
): Promise<string> {
  // A key file also lists "verify" among its uses, which WebCrypto refuses for a private key.
  const { key_ops: _uses, ...jwk } = settings.ASSAY_SIGNING_KEY;
  return new SignJWT({ role: "authenticated", token_id, workspace_id, app_metadata: {} })
    .setProtectedHeader({ alg: jwk.alg, kid: jwk.kid, typ: "JWT" })
    .setSubject(user_id)
    .setAudience("authenticated")
    .setIssuedAt()
    .setExpirationTime("5m")
    .sign(await importJWK(jwk));
}
