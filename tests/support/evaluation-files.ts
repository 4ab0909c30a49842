import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { runAssay } from "./command.ts";
import { scratchFolders } from "./folders.ts";
import { callApi } from "./requests.ts";

export const RIGHT = { name: "Right", type: "exact", expected_column: "label" };

export function isAlive(pid: number): boolean {
  try {
    // A killed process whose parent has gone may wait to be collected.
    if (existsSync("/proc/self")) return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A new user of the stack, who runs evaluation files against it. For one Vitest file. */
export async function useEvaluationFiles(stack) {
  const user = await stack.signUp();
  const { bearer_token } = await callApi(user, "GET", "/api-keys/platform");
  const settings = { ASSAY_URL: stack.url, ASSAY_TOKEN: bearer_token };
  const { folderOf, remove } = scratchFolders();
  afterAll(remove);

  /** `rows` has the results of the stored run, if one was made. */
  async function evaluate(cwd: string, flags: string[] = [], { env = {}, file = "assay.yaml" } = {}) {
    const json = join(folderOf(), "report.json");
    const ended = await runAssay(["eval", file, "--json", json, ...flags], {
      cwd,
      env: { ...settings, ...env },
    });
    const report = existsSync(json) ? JSON.parse(readFileSync(json, "utf8")) : undefined;
    const rows = report && (await callApi(user, "GET", `/evaluation-sessions/${report.session.id}/rows`));
    return { ...ended, report, rows, results: rows?.flatMap((row) => row.results) };
  }

  return { user, settings, folderOf, evaluate };
}
