import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { checkConnection } from "../../supabase/functions/_shared/llm/live-models.ts";
import { ownConnection } from "../../supabase/functions/_shared/llm/own-connection.ts";
import { guardBaseUrl, normalBaseUrl } from "../../supabase/functions/_shared/llm/url-guard.ts";
import { blankConnection } from "../../supabase/functions/_shared/services/models/change-connection.ts";
import { functionSettings } from "../support/function-settings.ts";

// Addresses here are only ever text: names go to this resolver, and fetch is replaced.
const PUBLIC = "93.184.215.14";
const resolving =
  (...addresses) =>
  async () =>
    addresses;
const unresolvable = () => Promise.reject(new Error("ENOTFOUND"));
const fetch = vi.fn(() => Promise.reject(new Error("No connection may be made.")));
beforeEach(() => vi.stubGlobal("fetch", fetch));
afterEach(() => expect(fetch).not.toHaveBeenCalled());

const HOSTS = {
  loopback: `127.0.0.1 127.9.9.9 127.1 2130706433 0x7f000001 0177.0.0.1 0x7f.1 127.0.0.1. ①②⑦.0.0.1 %31%32%37.0.0.1
    localhost LOCALHOST. app.localhost [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] [::ffff:7f00:1]`,
  private:
    "10.1.2.3 172.16.0.9 172.31.255.255 192.168.7.7 3232237319 100.64.0.9 [fd12::9] [fc00::9] [::ffff:10.1.2.3]",
  "link-local": "169.254.7.7 0xa9fe0707 [fe80::9] [::ffff:169.254.7.7]",
  reserved: `0.0.0.0 0 224.0.0.9 255.255.255.255 198.18.0.9 240.0.0.9 [::] [::10.1.2.3] [64:ff9b::10.1.2.3]
    [2002:a01:203::] [2001::9] [fec0::9] [ff02::9]`,
};
const LEAST_ALLOWANCE = { loopback: "loopback", private: "private", "link-local": "all", reserved: "all" };
const ALLOWANCES = ["none", "loopback", "private", "all"];

describe.each(Object.keys(HOSTS))("a %s address", (reach) => {
  test.each(HOSTS[reach].split(/\s+/))(
    "spelled %s is refused until the operator allows its kind",
    async (host) => {
      const url = normalBaseUrl(`http://${host}:8080/v1`);
      for (const [level, allowance] of ALLOWANCES.entries()) {
        const verdict = expect(guardBaseUrl(url, allowance, resolving(PUBLIC)));
        if (level >= ALLOWANCES.indexOf(LEAST_ALLOWANCE[reach]))
          await verdict.resolves.toBeTypeOf("function");
        else await verdict.rejects.toThrow(new RegExp(`is a ${reach} address.*ASSAY_ALLOW_PRIVATE_URLS`));
      }
    },
  );
});

describe("a name", () => {
  const guard = (resolve, scheme = "https") =>
    guardBaseUrl(`${scheme}://llm.example.test/v1`, "none", resolve);

  test("passes when all of its addresses are public", async () => {
    await expect(guard(resolving(PUBLIC, "172.32.0.9", "2606:2800:21f:cb07::9"))).resolves.toBe(fetch);
  });

  test.each(["10.1.2.3", "::1", "::ffff:192.168.7.7", "fe80::9%eth0"])(
    "is refused when one is %s",
    async (address) => {
      await expect(guard(resolving(PUBLIC, address))).rejects.toThrow("which this server does not call");
    },
  );

  test("is refused when it has none", async () => {
    await expect(guard(unresolvable)).rejects.toThrow("was not found");
    await expect(guard(resolving())).rejects.toThrow("was not found");
  });

  test("needs https when it is public", async () => {
    await expect(guard(resolving(PUBLIC), "http")).rejects.toThrow("must start with https://");
  });

  test.each([
    ["moved", resolving("10.1.2.3"), "key", "is a private address"],
    ["gone", unresolvable, "transient", "was not found"],
  ])("that has %s since it was saved is checked again before use", async (name, resolve, kind, cause) => {
    const settings = functionSettings();
    const row = {
      ...blankConnection(settings, { workspace_id: "workspace", user_id: "user" }, name),
      base_url: "https://llm.example.test/v1",
    };
    const failure = await checkConnection(await ownConnection(settings, row, resolve));
    expect(failure).toEqual({ kind, message: expect.stringContaining(cause) });
  });
});

describe("a base URL", () => {
  test.each(["https://LLM.example.test:443/v1/", "https://llm.example.test/v1/chat/completions"])(
    "%s is stored in one form",
    (text) => expect(normalBaseUrl(text)).toBe("https://llm.example.test/v1"),
  );

  test.each([
    ...["", "llm.example.test/v1", "localhost:11434", "ftp://llm.example.test", "file:///v1", "https://"],
    ...[
      "https://me:secret@llm.example.test",
      "https://llm.example.test/v1?key=1",
      "https://llm.example.test/v1#x",
    ],
  ])("%j is refused", (text) => expect(() => normalBaseUrl(text)).toThrow("The base URL"));
});
