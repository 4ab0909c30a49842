import { decodeProtectedHeader, exportJWK, generateKeyPair, jwtVerify } from "jose";
import { expect, test } from "vitest";
import { ownerJwt } from "../../supabase/functions/_shared/services/accounts/tokens.ts";
import { maskOf, seal, unseal } from "../../supabase/functions/_shared/vault.ts";
import { functionSettings } from "../support/function-settings.ts";

test("a sealed secret opens only whole, with its key and its binding", async () => {
  const settings = functionSettings();
  const sealed = await seal(settings, "sk-secret", "owner");
  expect(await unseal(settings, sealed, "owner")).toBe("sk-secret");
  expect(await seal(settings, "sk-secret", "owner")).not.toBe(sealed);
  expect(await unseal(settings, sealed, "stranger")).toBeUndefined();
  expect(await unseal(functionSettings(), sealed, "owner")).toBeUndefined();
  expect(await unseal(settings, sealed.slice(0, -4), "owner")).toBeUndefined();
});

test("a mask shows nothing of a short key", () => {
  expect([maskOf("hunter2"), maskOf("sk-0123456789abcdef")]).toEqual(["••••", "••••cdef"]);
});

test("a hosted project's ES256 key signs a short-lived, marked JWT with no role of admin", async () => {
  const { privateKey, publicKey } = await generateKeyPair("ES256", { extractable: true });
  const jwk = { ...(await exportJWK(privateKey)), kid: "key-1", use: "sig", key_ops: ["sign", "verify"] };
  const settings = functionSettings({ ASSAY_SIGNING_KEY: JSON.stringify(jwk) });
  const jwt = await ownerJwt(settings, { user_id: "owner", token_id: "token" });
  const { iat, exp, ...claims } = (await jwtVerify(jwt, publicKey)).payload;
  expect(decodeProtectedHeader(jwt)).toMatchObject({ alg: "ES256", kid: "key-1" });
  expect(claims).toEqual({
    sub: "owner",
    aud: "authenticated",
    role: "authenticated",
    token_id: "token",
    app_metadata: {},
  });
  expect(exp - iat).toBeLessThan(600);
});

test.each([
  ["ASSAY_ENCRYPTION_KEY", "c2hvcnQ=", "must be 32 bytes in base64"],
  ["ASSAY_ENCRYPTION_KEY", "not base64!", "must be 32 bytes in base64"],
  ["ASSAY_SIGNING_KEY", '{"kty": "EC", "d": "secret"}', "must be a private JWK: HS256, or ES256 with a kid"],
  ["ASSAY_ALLOW_PRIVATE_URLS", "yes", "must be none, loopback, private or all"],
])("%s=%s is refused by name", (name, value, problem) => {
  expect(() => functionSettings({ [name]: value })).toThrow(new Error(`The setting ${name} ${problem}.`));
});
