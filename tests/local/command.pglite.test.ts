import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyMigratedPglite } from "../support/pglite.ts";
import { readDataFile } from "../support/stack.ts";
import { causeOfFailure, childrenOf, launch, stillRunning, temporaryFolder } from "./fixtures.ts";

const PASSWORD = "password-to-hide";

test("a first start makes .assay, even over one that was cut short, and Ctrl-C stops it cleanly", async () => {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, ".assay/pglite"), { recursive: true });
  writeFileSync(join(cwd, ".assay/pglite/PG_VERSION"), "17\n");
  writeFileSync(join(cwd, ".assay/pglite.unfinished"), "");

  const assay = launch([], { cwd });
  expect((await fetch(`${await assay.ready}/config.json`)).status).toBe(200);
  const children = childrenOf(assay.pid);

  expect(await assay.stop("SIGINT")).toBe(0);
  expect(stillRunning(children)).toEqual([]);
  expect(assay.output()).toMatch(/^Assay is ready at \S+\n {2}Data: .*\.assay\n {2}Models: the sandbox.*\n$/);
  expect(readdirSync(join(cwd, ".assay")).sort()).toEqual([
    "lock",
    "lock.pid",
    "pglite",
    "schema-cache.json",
    "secrets.json",
  ]);
});

test("a request that is cut short in its body leaves no stack trace in the log", async () => {
  const data = temporaryFolder();
  await copyMigratedPglite(data);
  const assay = launch(["--data", data]);
  const url = await assay.ready;
  const { publishableKey } = await readDataFile(data, "secrets.json");
  const headers = { apikey: publishableKey, "content-type": "application/json" };
  const roundTrip = async () =>
    expect((await fetch(`${url}/auth/v1/settings`, { headers })).status).toBe(200);

  const upload = request(`${url}/rest/v1/tasks`, {
    method: "POST",
    headers: { ...headers, "content-length": 1000 },
  }).on("error", () => undefined);
  await new Promise((resolve) => upload.write("{", resolve));
  await roundTrip();
  upload.destroy();
  await roundTrip();

  expect(await assay.stop()).toBe(0);
  await assay.ended;
  expect(assay.output()).toMatch(/\n {2}Models: .*\n(Could not forward POST .*\n)?$/);
});

test.each([
  [["--port", "http"], "A port is a whole number"],
  [["--port", "65536"], "A port is a whole number"],
  [["--data", ""], "It cannot be empty"],
  [["--prot", "1"], "unknown option '--prot'"],
])("the flags %j are refused", async (args, cause) => {
  expect(await causeOfFailure(launch(args))).toContain(cause);
});

test.each([
  ["DATABASE_URL", `mysql://user:${PASSWORD}@127.0.0.1/assay`],
  ["DATABASE_URL", `postgres://user:${PASSWORD}#@127.0.0.1/assay`],
  ["ASSAY_PUBLIC_URL", "assay.example.test"],
  ["ASSAY_PUBLIC_URL", "https://example.test/assay"],
  ["ASSAY_AUTH_ATTEMPTS", "0"],
  ["ASSAY_AUTH_ATTEMPTS", "many"],
])("%s=%s is refused by name", async (name, value) => {
  const cause = await causeOfFailure(launch([], { env: { [name]: value } }));
  expect(cause).toContain(`${name} must`);
  expect(cause).not.toContain(PASSWORD);
});

test("a setting that the functions refuse stops the start", async () => {
  const data = temporaryFolder();
  await copyMigratedPglite(data);
  const assay = launch(["--data", data], { env: { ASSAY_CONCURRENCY: "lots" } });
  expect(await causeOfFailure(assay)).toContain("ASSAY_CONCURRENCY");
});

test("settings come from .env, and the environment wins", async () => {
  const cwd = temporaryFolder();
  writeFileSync(
    join(cwd, ".env"),
    "# Both are wrong.\r\nASSAY_AUTH_ATTEMPTS=many\r\nASSAY_PUBLIC_URL='nowhere'\r\n",
  );
  const cause = await causeOfFailure(launch([], { cwd, env: { ASSAY_AUTH_ATTEMPTS: "5" } }));
  expect(cause).toContain("ASSAY_PUBLIC_URL");
  expect(cause).not.toContain("ASSAY_AUTH_ATTEMPTS");
});

test.each(["refuses", "hangs up"])(
  "a DATABASE_URL that %s is named, without its password",
  async (behaviour) => {
    const server = createServer((socket) => socket.resume().end()).listen(0, "127.0.0.1");
    await once(server, "listening");
    const host = `127.0.0.1:${server.address().port}`;
    if (behaviour === "refuses") server.close();
    else onTestFinished(() => void server.close());

    const cause = await causeOfFailure(
      launch([], { env: { DATABASE_URL: `postgres://user:${PASSWORD}@${host}/assay` } }),
    );
    expect(cause).toContain(`Cannot connect to DATABASE_URL (${host}/assay)`);
    expect(cause).not.toContain(PASSWORD);
  },
);

test("a file in place of the data folder is refused", async () => {
  const file = join(temporaryFolder(), "file");
  writeFileSync(file, "");
  expect(await causeOfFailure(launch(["--data", file]))).toContain(`Cannot use ${file} as the data folder`);
});

test.each([
  ["secrets.json", "secrets.json is damaged"],
  ["pglite/PG_VERSION", "cannot be opened"],
])("a damaged %s is reported and left alone", async (path, cause) => {
  const data = temporaryFolder();
  await copyMigratedPglite(data);
  writeFileSync(join(data, path), "damaged");
  expect(await causeOfFailure(launch(["--data", data]))).toContain(cause);
  expect(readFileSync(join(data, path), "utf8")).toBe("damaged");
});
