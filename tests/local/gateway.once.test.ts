import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { copyPackage, type PackageCopy } from "../support/package-copy.ts";
import { readDataFile, type Stack, startStack } from "../support/stack.ts";
import { rawRequest } from "./fixtures.ts";

const PAGE = "<!doctype html><title>Page</title>";
const SCRIPT = "console.log('asset');";

let installed: PackageCopy;
let stack: Stack;

// Run from under node_modules, where Deno would refuse the sources.
beforeAll(async () => {
  installed = await copyPackage();
  await installed.write("dist/web/index.html", PAGE);
  await installed.write("dist/web/assets/app-1234.js", SCRIPT);
  await installed.write("dist/web/assets/app-1234.js.br", brotliCompressSync(SCRIPT));
  stack = await startStack({ root: installed.root });
});
afterAll(async () => {
  await stack?.stop();
  await installed.remove();
});

describe("the web app", () => {
  test.each(["/", "/tasks/1/playground?tab=dataset"])(
    "%s is the page, checked on every visit",
    async (path) => {
      const { status, text, headers } = await rawRequest(stack.url, path);
      expect([status, text, headers["cache-control"]]).toEqual([200, PAGE, "no-cache"]);
      expect(headers["content-type"]).toContain("text/html");
      expect((await rawRequest(stack.url, path, { "If-None-Match": headers.etag })).status).toBe(304);
    },
  );

  test("an asset is kept for good, and compressed for a browser that asks", async () => {
    const { bytes, headers } = await rawRequest(stack.url, "/assets/app-1234.js", {
      "Accept-Encoding": "gzip, br",
    });
    expect(headers["cache-control"]).toContain("immutable");
    expect(headers["content-encoding"]).toBe("br");
    expect(brotliDecompressSync(bytes).toString()).toBe(SCRIPT);
    expect((await rawRequest(stack.url, "/assets/app-1234.js")).text).toBe(SCRIPT);
  });

  test("a missing asset is a 404 that is not cached", async () => {
    const { status, headers } = await rawRequest(stack.url, "/assets/gone.js");
    expect([status, headers["cache-control"]]).toEqual([404, undefined]);
  });

  test.each(["/../../package.json", "/..%2f..%2fpackage.json", "/assets/%2e%2e/%2e%2e/%2e%2e/package.json"])(
    "%s does not leave the web folder",
    async (path) => {
      expect((await rawRequest(stack.url, path)).text).toBe(PAGE);
    },
  );

  test("/config.json holds the public settings and nothing else", async () => {
    const config = await (await fetch(`${stack.url}/config.json`)).json();
    expect(config).toEqual({ supabaseUrl: stack.url, publishableKey: stack.publishableKey });
  });
});

describe("what is forwarded", () => {
  test.each([
    "/_system/config",
    "/_system/introspect",
    "/rest/v1/../../_system/config",
    "/auth/v1/%2e%2e/%2e%2e/_system/config",
    "/storage/v1/bucket",
    "/functions/v1/unknown",
  ])("%s is a 404", async (path) => {
    expect((await rawRequest(stack.url, path, { apikey: stack.publishableKey })).status).toBe(404);
  });

  test("the Data API needs a key, even from this machine", async () => {
    expect((await rawRequest(stack.url, "/rest/v1/workspaces")).status).toBe(401);
  });

  test("a function is reached, and checks its caller", async () => {
    const wake = (secret: string) =>
      fetch(`${stack.url}/functions/v1/worker`, {
        method: "POST",
        headers: { Authorization: `Bearer ${secret}` },
      });
    const { workerSecret } = await readDataFile(stack.dataDir, "secrets.json");
    expect((await wake(workerSecret)).status).toBe(202);
    expect((await wake(stack.publishableKey)).status).toBe(401);
  });

  test("SQL is taken only on the control port, with the control secret", async () => {
    const control = await readDataFile(stack.dataDir, "control.json");
    const send = async (base: string, secret: string) => {
      const headers = { Authorization: `Bearer ${secret}` };
      return (await fetch(`${base}/sql`, { method: "POST", headers, body: '{"text":"select 1"}' })).status;
    };
    expect(new URL(control.url).hostname).toBe("127.0.0.1");
    expect(await send(control.url, control.secret)).toBe(200);
    expect(await send(control.url, stack.secretKey)).toBe(401);
    expect(await send(stack.url, control.secret)).toBe(404);
  });

  test("an oversized auth request is refused with the limit", async () => {
    const { error } = await stack
      .anonymous()
      .auth.signUp({ email: "big@example.test", password: "x".repeat(2 ** 20) });
    expect([error.status, error.message]).toEqual([413, "The request is larger than 1 MB."]);
  });
});

describe("personal mode", () => {
  const OUTSIDERS = [
    { Host: "assay.example.test" },
    { Host: "127.0.0.1.example.test" },
    { "X-Forwarded-For": "192.0.2.1" },
    { Forwarded: "for=192.0.2.1" },
  ];

  test.each(OUTSIDERS)("refuses a request with %j, and names the setting", async (headers) => {
    for (const path of ["/", "/config.json", "/auth/v1/health", "/functions/v1/api/llm-models"]) {
      const { status, text } = await rawRequest(stack.url, path, headers);
      expect([status, text]).toEqual([403, expect.stringContaining("ASSAY_PUBLIC_URL")]);
    }
  });

  test("keeps a visitor to localhost on that name", async () => {
    const { text } = await rawRequest(stack.url, "/config.json", { Host: "localhost:5173" });
    expect(JSON.parse(text).supabaseUrl).toBe("http://localhost:5173");
  });

  test("ends when a public address is set", async () => {
    await stack.restart({ env: { ASSAY_PUBLIC_URL: "https://assay.example.test/" } });
    for (const headers of OUTSIDERS) {
      const { text } = await rawRequest(stack.url, "/config.json", headers);
      expect(JSON.parse(text).supabaseUrl).toBe("https://assay.example.test");
    }
  });
});
