import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importJWK } from "jose";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { hideSecrets } from "../../cli/deploy/steps.ts";
import { dependencies } from "../../package.json";
import { ENTRY_POINTS } from "../../scripts/lib/build-server.mjs";
import { ROOT } from "../../scripts/lib/files.mjs";
import { runAssay } from "../support/command.ts";
import { scratchFolders, writeFiles } from "../support/folders.ts";
import { importedPackages } from "../support/imported-packages.ts";
import { copyPackage } from "../support/package-copy.ts";
import { createTask, runTask } from "../support/runs.ts";
import { readDataFile, startStack } from "../support/stack.ts";

const PGLITE = "@electric-sql/pglite";
const EXPECTED = [
  /^(LICENSE|README\.md|package\.json|assay\.schema\.json)$/,
  /^dist\/(cli|local)\/[\w-]+\.(js|py)$/,
  /^dist\/web\/(assets\/)?[\w.-]+\.(html|js|css|svg|woff2?)(\.br|\.gz)?$/,
  /^supabase\/(config\.toml|seed\.sql|migrations\/\w+\.sql|templates\/\w+\.html)$/,
  /^supabase\/functions\/(\w+\/deno\.json|[\w/.-]+\.ts)$/,
];

// Vitest's NODE_ENV would leave a development build of React in dist.
execSync("node scripts/build.mjs web", { cwd: ROOT, env: { ...process.env, NODE_ENV: "production" } });
const listing = execSync("npm pack --dry-run --json --ignore-scripts --no-update-notifier", { cwd: ROOT });
const files = JSON.parse(listing)[0].files.map(({ path }) => path);
const installed = await copyPackage(files);
afterAll(() => installed.remove());

describe("the tarball", () => {
  test("holds nothing stray", () => {
    expect(files.filter((file) => !EXPECTED.some((pattern) => pattern.test(file)))).toEqual([]);
  });

  test("depends on exactly the packages that its bundles need", () => {
    // Those inside the bundles count too, because assay deploy sends the functions as source.
    const sources = ENTRY_POINTS.filter((file) => file.endsWith(".ts"));
    const imported = importedPackages(sources.map((file) => join(ROOT, file)));
    // Deno runs the bundles, and Lite, which is inside one, imports the two drivers.
    expect(Object.keys(dependencies).sort()).toEqual([...imported, "deno", "postgres", PGLITE].sort());
    const lite = JSON.parse(readFileSync(join(ROOT, "node_modules/@supabase/lite/package.json"), "utf8"));
    expect(dependencies[PGLITE]).toBe(lite.dependencies[PGLITE]);
  });

  test("reaches a verdict in an empty folder, with no key", async () => {
    const { folderOf, remove } = scratchFolders();
    onTestFinished(remove);
    const options = { cwd: folderOf(), root: installed.root };
    expect(await runAssay(["init"], options)).toMatchObject({ code: 0 });
    const { code, stdout, stderr } = await runAssay(["eval", "assay.yaml"], options);
    expect(code, stderr).toBe(0);
    expect(stderr).toContain("100%: 63 of 63 calls");
    expect(stdout).toMatch(/^Keywords .* 21 /m);
    expect(stdout).toMatch(/simulated/i);
    expect(stdout).toContain("Worst rows");
    const judged = {
      dataset: [{ ticket: "Late" }],
      targets: [{ function: "keywords.mjs:triage" }],
      evaluators: [{ rubric: "faithfulness" }],
    };
    writeFiles(options.cwd, { "judged.yaml": judged });
    expect(await runAssay(["eval", "judged.yaml", "--min-score", "0"], options)).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('The sandbox made up its scores for "Faithfulness"'),
    });
    expect(await runAssay(["init"], options)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("assay.yaml"),
    });
  });

  test("publishes the schema that the command checks files with", async () => {
    const { stdout } = await runAssay(["schema"], { root: installed.root });
    const published = readFileSync(join(installed.root, "assay.schema.json"), "utf8");
    expect(JSON.parse(published), "Run: assay schema > assay.schema.json").toEqual(JSON.parse(stdout));
  });

  test("serves the page and finishes a run", async () => {
    const stack = await startStack({ root: installed.root });
    onTestFinished(() => stack.stop());
    const page = await (await fetch(`${stack.url}/login`, { headers: { Accept: "text/html" } })).text();
    const script = await fetch(stack.url + /src="(\/assets\/.+?\.js)"/.exec(page)[1]);
    expect(script.headers.get("content-type")).toContain("javascript");

    const user = await stack.signUp();
    expect(await runTask(user, await createTask(user))).toMatchObject({
      status: "completed",
      errors: 0,
    });
  });
});

describe("assay deploy", () => {
  const PROJECT = "abcdefghijklmnopqrst";
  const env = {
    ASSAY_PUBLIC_URL: "https://assay.example.test",
    OPENAI_API_KEY: "sk-platform-secret",
    ASSAY_SMTP_URL: "smtps://mailer:mail%40secret@mail.example.test",
    ASSAY_SMTP_FROM: "Assay <assay@example.test>",
    ASSAY_GOOGLE_CLIENT_ID: "client",
    ASSAY_GOOGLE_CLIENT_SECRET: "google-secret",
    ASSAY_API_TOKEN: "not-for-the-functions",
    // With no Supabase CLI to find, not even a broken --dry-run can reach a project.
    PATH: "",
  };

  function deployer() {
    const out = mkdtempSync(join(tmpdir(), "assay-deploy-"));
    onTestFinished(() => rm(out, { recursive: true }));
    const args = ["deploy", "--project", PROJECT, "--publishable-key", "sb_publishable_x", "--out", out];
    return {
      out,
      read: (file) => readFileSync(join(out, file), "utf8"),
      deploy: (more, changes) =>
        runAssay([...args, ...more], { env: { ...env, ...changes }, cwd: out, root: installed.root }),
    };
  }

  test("a dry run writes the keys once, the settings and the site, and prints no secret", async () => {
    const { out, read, deploy } = deployer();
    const { code, stdout, stderr } = await deploy(["--dry-run"]);
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout.match(/(?<=Would run: supabase )\w+ \w+/g).join()).toBe(
      "db push,db query,secrets set,functions deploy,db query,config push",
    );

    const { workerSecret, encryptionKey } = JSON.parse(read("secrets.json"));
    const signingKey = JSON.parse(read("signing-key.json"));
    expect((await importJWK({ ...signingKey, key_ops: ["sign"] })).type).toBe("private");
    const secrets = read("workdir/functions.env");
    for (const secret of [workerSecret, encryptionKey, signingKey.d, env.OPENAI_API_KEY]) {
      expect(secrets).toContain(secret);
      expect(stdout).not.toContain(secret);
    }
    // The functions mail a team's invitations themselves.
    expect(secrets).toContain(env.ASSAY_SMTP_URL);
    expect(stdout).not.toContain(env.ASSAY_SMTP_URL);
    expect(secrets).not.toMatch(/GOOGLE|API_TOKEN/);
    expect(statSync(join(out, "workdir/functions.env")).mode & 0o077).toBe(0);
    expect(read("workdir/vault.sql")).toContain(`'${workerSecret}', 'assay_worker_secret'`);

    const config = read("workdir/supabase/config.toml");
    expect(config).toContain('site_url = "https://assay.example.test"');
    expect(config).toContain('host = "mail.example.test"\nport = 465');
    expect(config + stdout).not.toMatch(/google-secret|mail(@|%40)secret|localhost/);

    const supabaseUrl = `https://${PROJECT}.supabase.co`;
    expect(JSON.parse(read("site/config.json"))).toEqual({ supabaseUrl, publishableKey: "sb_publishable_x" });
    expect(read("site/_headers")).toContain(`connect-src 'self' ${supabaseUrl};`);
    expect(read("site/index.html")).toContain("/assets/");

    await deploy(["--dry-run"], { ASSAY_SMTP_URL: "", ASSAY_SMTP_FROM: "" });
    expect(read("workdir/functions.env")).toBe(secrets.replace(/^ASSAY_SMTP_.*\n/gm, ""));
    expect(read("workdir/supabase/config.toml")).not.toMatch(/smtp|template/);
  });

  test("adopts a backup's encryption key, but never over a folder's own", async () => {
    const stack = await startStack();
    onTestFinished(() => stack.stop());
    const { email } = await stack.signUp();
    const backup = join(stack.dataDir, "local.assay");
    await runAssay(["backup", backup, "--data", stack.dataDir]);

    const [fresh, used] = [deployer(), deployer()];
    expect(await fresh.deploy(["--dry-run", "--backup", backup])).toMatchObject({ code: 0 });
    const { encryptionKey } = await readDataFile(stack.dataDir, "secrets.json");
    expect(fresh.read("workdir/functions.env")).toContain(`ASSAY_ENCRYPTION_KEY='${encryptionKey}'`);
    expect(fresh.read("data.sql")).toContain(email);

    await used.deploy(["--dry-run"]);
    expect((await used.deploy(["--dry-run", "--backup", backup])).stderr).toContain("Name a new folder");
  });

  test.each([
    [[], {}, "holds no keys"],
    [["--dry-run", "--publishable-key", "sb_secret_x"], {}, "must start with sb_publishable_"],
    [["--dry-run", "--project", "main"], {}, "--project must be"],
    [["--dry-run"], { ASSAY_PUBLIC_URL: "" }, "ASSAY_PUBLIC_URL must be set"],
    [["--dry-run"], { ASSAY_CONCURRENCY: "many" }, "ASSAY_CONCURRENCY must be"],
  ])("refuses %j with %j", async (args, changes, message) => {
    const { code, stderr } = await deployer().deploy(args, changes);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  });

  test("hides the secrets that the Supabase CLI repeats", () => {
    expect(hideSecrets("16 errors near 'sk-secret'", ["16", "sk-secret"])).toBe("16 errors near '[hidden]'");
  });
});
