import { type ConnectionChange, providerSlugSchema } from "../../domain/models/provider.ts";
import { describeIssues } from "../../http/errors.ts";
import { isVendor, vendorAt, VENDORS } from "../../llm/adapters/registry.ts";
import { checkBaseUrl, type Holder, keyBinding, type StoredConnection } from "../../llm/own-connection.ts";
import { normalBaseUrl } from "../../llm/url-guard.ts";
import { Refusal } from "../../refusal.ts";
import type { Settings } from "../../settings.ts";
import { maskOf, seal } from "../../vault.ts";

const DEFAULT_CONCURRENCY = 16;

/** Where the operator reaches OpenAI through a gateway, a user's OpenAI connection starts out there too. */
function defaultBaseUrl({ OPENAI_BASE_URL: platformUrl }: Settings, provider: string): string {
  if (provider === "openai" && vendorAt(platformUrl) === undefined) {
    const { origin, pathname } = new URL(platformUrl);
    return normalBaseUrl(origin + pathname);
  }
  return isVendor(provider) ? VENDORS[provider].baseUrl : "";
}

/** A connection before its first save. Any id but a vendor's names a compatible server. */
export function blankConnection(settings: Settings, holder: Holder, provider: string): StoredConnection {
  const { error } = providerSlugSchema.safeParse(provider);
  if (error) throw new Refusal(400, describeIssues(error));
  return {
    ...holder,
    provider,
    name: isVendor(provider) ? VENDORS[provider].name : provider,
    dialect: isVendor(provider) ? provider : "compatible",
    base_url: defaultBaseUrl(settings, provider),
    encrypted_key: null,
    key_hint: "",
    enabled: true,
    concurrency: DEFAULT_CONCURRENCY,
    models: [],
    anthropic_workspace: "",
  };
}

async function withKey(settings: Settings, row: StoredConnection, key: string): Promise<StoredConnection> {
  if (key === "") return { ...row, encrypted_key: null, key_hint: "" };
  if (!/^[!-~]+$/.test(key))
    throw new Refusal(400, "The key has a space or a special character. Copy it again.");
  return { ...row, encrypted_key: await seal(settings, key, keyBinding(row)), key_hint: maskOf(key) };
}

export async function changeConnection(
  settings: Settings,
  before: StoredConnection,
  { key: given, ...fields }: ConnectionChange,
): Promise<StoredConnection> {
  const base_url = normalBaseUrl(
    (fields.base_url ?? before.base_url) || defaultBaseUrl(settings, before.provider),
  );
  // A client may send back the mask that it was shown.
  const key = given !== "" && given === before.key_hint ? undefined : given;
  const changed = { ...before, ...fields, base_url };
  const row = key === undefined ? changed : await withKey(settings, changed, key);

  if (key === undefined && before.encrypted_key !== null && keyBinding(row) !== keyBinding(before)) {
    throw new Refusal(400, "The stored key is never sent to another host. Enter the key for the new URL.");
  }
  if (row.encrypted_key === null && row.dialect !== "compatible") {
    throw new Refusal(400, `${row.name} needs an API key.`);
  }
  if (row.dialect === "azure" && row.models.length === 0) {
    throw new Refusal(400, "Azure does not list deployments. Add the name of at least one.");
  }
  // A connection whose host has gone bad can still be switched off.
  if (row.enabled || base_url !== before.base_url) await checkBaseUrl(settings, base_url);
  return row;
}
