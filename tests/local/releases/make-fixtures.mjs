// node tests/local/releases/make-fixtures.mjs CHECKOUT
// Has the built checkout of a release write its fixtures, through that release's own test support.
import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { runnerImport } from "vite";
import { ROOT } from "../../../scripts/lib/files.mjs";
import { fill } from "./fill.mjs";

const SUPPORT = ["command", "model-calls", "provider/server", "requests", "runs", "stack", "until", "wizard"];
// The window spans the databases of a PGlite folder, which are nearly copies of each other.
const PACKING = { params: { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 } };

const checkout = resolve(process.argv[2]);
const { version } = JSON.parse(await readFile(join(checkout, "package.json"), "utf8"));
const folder = join(ROOT, "tests", "fixtures", "releases", version);
await mkdir(folder, { recursive: true });

const support = {};
for (const name of SUPPORT) {
  const { module } = await runnerImport(join(checkout, "tests", "support", `${name}.ts`), { root: checkout });
  Object.assign(support, module);
}

const provider = await support.startProvider();
const stack = await support.startStack({
  database: "pglite",
  env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url },
});

async function saveData() {
  const backup = await support.runAssay(["backup", join(folder, "backup.assay"), "--data", stack.dataDir]);
  if (backup.code !== 0) throw new Error(backup.stderr);
  const archive = execFileSync("tar", ["-cf", "-", "-C", stack.dataDir, "."], { maxBuffer: 2 ** 30 });
  await writeFile(join(folder, "data.tar.br"), brotliCompressSync(archive, PACKING));
}

try {
  const document = await fetch(`${stack.url}/functions/v1/api/openapi.json`);
  await writeFile(join(folder, "openapi.json"), (await document.text()).replaceAll(stack.url, ""));
  const seen = await fill(stack, provider, support);
  await writeFile(join(folder, "seen.json"), JSON.stringify(seen, null, 2));
  await stack.restart({ whileStopped: saveData });
} finally {
  await stack.stop();
  await provider.close();
}
