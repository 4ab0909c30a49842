import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runAssay } from "../support/command.ts";
import { isAlive, RIGHT } from "../support/evaluation-files.ts";
import { scratchFolders } from "../support/folders.ts";

const { folderOf, remove } = scratchFolders();
afterAll(remove);

// Each waits for the other, so they pass only when they run at the same time.
const APP = `import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
export default async function () {
  writeFileSync(process.env.SIDE, "");
  while (!existsSync("left") || !existsSync("right")) await sleep(50);
  return "teal";
}`;

test("two commands that start at once in a new folder share one history, and leave nothing running", async () => {
  const cwd = folderOf({
    "assay.yaml": {
      dataset: [{ n: 1, label: "teal" }],
      targets: [{ function: "app.mjs" }],
      evaluators: [RIGHT],
    },
    "app.mjs": APP,
  });
  const sides = ["left", "right"];
  const ended = await Promise.all(
    sides.map((SIDE) =>
      runAssay(["eval", "assay.yaml", "--min-score", "1", "--json", `${SIDE}.json`], { cwd, env: { SIDE } }),
    ),
  );
  expect(ended).toMatchObject([{ code: 0 }, { code: 0 }]);
  const [left, right] = sides.map(
    (side) => JSON.parse(readFileSync(join(cwd, `${side}.json`), "utf8")).session,
  );
  expect(left.task_id).toBe(right.task_id);
  expect(left.id).not.toBe(right.id);
  const holder = Number(readFileSync(join(cwd, ".assay", "lock.pid"), "utf8"));
  expect(holder).toBeGreaterThan(1);
  await expect
    .poll(() => [isAlive(holder), existsSync(join(cwd, ".assay", "host.json"))])
    .toEqual([false, false]);
  expect(existsSync(join(cwd, ".assay", ".gitignore")), "git leaves the data folder out").toBe(true);
});

test("a damaged database is named to each of three commands, with what to do", async () => {
  const cwd = folderOf({
    "assay.yaml": { dataset: [{ label: "teal" }], prompts: [{ text: "{label}" }], evaluators: [RIGHT] },
  });
  mkdirSync(join(cwd, ".assay", "pglite"), { recursive: true });
  writeFileSync(join(cwd, ".assay", "pglite", "PG_VERSION"), "junk");
  const ended = await Promise.all([1, 2, 3].map(() => runAssay(["eval", "assay.yaml"], { cwd })));
  const stderr = expect.stringMatching(/^error: The database in .* may be damaged.* move that one aside/);
  expect(ended).toMatchObject(Array(3).fill({ code: 2, stderr }));
});
