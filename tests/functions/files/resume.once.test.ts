import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runAssay, startAssay } from "../../support/command.ts";
import { isAlive, RIGHT, useEvaluationFiles } from "../../support/evaluation-files.ts";
import { writeFiles } from "../../support/folders.ts";
import { callApi } from "../../support/requests.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack } = await useProduct();
const { user, settings, folderOf, evaluate } = await useEvaluationFiles(stack);

const APP = `import os, time
def answer(row):
    open("calls", "a").write(row["n"])
    if row["n"] == "3" and "MENDED" not in os.environ:
        open("pid", "w").write(str(os.getpid()))
        time.sleep(600)
    return "teal"`;

test("when the command is killed, its code ends and the run pauses, and it goes on only as it began", async () => {
  const folder = folderOf({
    "assay.yaml": {
      dataset: ["1", "2", "3", "4"].map((n) => ({ n, label: "teal" })),
      targets: [{ label: "App", function: "app.py:answer" }],
      evaluators: [RIGHT],
      concurrency: 1,
    },
    "app.py": APP,
  });
  const read = (file) => existsSync(join(folder, file)) && readFileSync(join(folder, file), "utf8");
  const command = startAssay(["eval", "assay.yaml"], { cwd: folder, env: settings });
  const [, id] = await command.prints(/Session ([\w-]{36})/);
  const session = () => callApi(user, "GET", `/evaluation-sessions/${id}`);
  const pid = Number(await until(() => read("pid"), "the third row"));
  await expect.poll(session).toMatchObject({ finished_calls: 2 });
  command.child.kill("SIGKILL");
  await expect.poll(() => isAlive(pid)).toBe(false);

  // As if the lease's time had passed.
  await stack.sql("update public.runs set runner_until = now() - interval '1 minute' where id = $1", [id]);
  await stack.sql("update public.leases set expires_at = now() - interval '1 minute' where run_id = $1", [
    id,
  ]);
  await expect.poll(session).toMatchObject({ status: "paused", pause_code: "no_runner", errors: 0 });
  expect(await user.api("POST", `/evaluation-sessions/${id}/resume`)).toMatchObject({
    body: { detail: expect.stringContaining(`--resume ${id}`) },
  });

  const options = { env: { MENDED: "1" } };
  const refusal = async (flags = []) => {
    const { code, stderr } = await evaluate(folder, ["--resume", id, ...flags], options);
    expect(code).toBe(2);
    return stderr;
  };
  writeFiles(folder, { "app.py": APP.replace("teal", "pink"), "other.csv": "n,label\n1,teal\n" });
  expect(await refusal(["--dataset", "other.csv"])).toMatch(/changed in the targets.*; and in the rows\./);
  writeFiles(folder, { "app.py": APP });
  expect(await refusal(["--baseline", "App"])).toContain("changed in the baseline");
  const asTask = ["eval", "--task", (await session()).task_id, "--resume", id];
  expect(await runAssay(asTask, { env: settings })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("came from a file"),
  });
  const resumed = await evaluate(folder, ["--resume", id], options);
  expect(resumed.code, resumed.stderr).toBe(0);
  expect(resumed.report.summary.configs).toMatchObject([{ mean: 1, scored: 4 }]);
  expect(read("calls")).toBe("12334");
});
