import { callApi, rowsOf } from "../support/requests.ts";
import { createTask } from "../support/runs.ts";
import { onEach } from "./support/stacks.ts";
import { against, mediansMs } from "./support/timing.ts";
import { writtenRun } from "./support/written-run.ts";

const api = (path) => (user) => callApi(user, "GET", `${path.replace("RUN", user.run)}limit=20`);
const LISTS = {
  "GET /tasks": api("/tasks?"),
  "GET /datasets": api("/datasets?"),
  "GET /evaluation-sessions": api("/evaluation-sessions?"),
  "GET /evaluation-samples": api("/evaluation-samples?"),
  "GET /evaluation-results": api("/evaluation-results?"),
  "A session's results": api("/evaluation-results/by-session/RUN?"),
  "The results page": (user) =>
    rowsOf(user.db.rpc("run_results", { p_run: user.run, p_limit: 20, p_offset: 0 })),
};

async function userWith(stack, tasks, rows) {
  const user = await stack.signUp();
  const { id } = await createTask(user, { prompts: ["A: {question}", "B: {question}"] });
  for (let count = 2; count < tasks; count++) await rowsOf(user.db.rpc("duplicate_task", { p_task: id }));
  return { ...user, run: (await writtenRun(stack, user, rows)).id };
}

export default async function lists({ databases, report }) {
  await onEach(databases, async ({ stack, database }) => {
    const users = [await userWith(stack, 300, 10_000), await userWith(stack, 30, 1000)];
    await stack.sql("vacuum analyze");
    const compare = async (read) =>
      against(
        ...(await mediansMs(
          users.map((user) => () => read(user)),
          15,
        )),
      );
    for (const [name, read] of Object.entries(LISTS))
      report({
        what: `${name} with ten times the data, on ${database}`,
        ...(await compare(read)),
        atMost: 1.5,
      });
    const whole = await compare((user) => callApi(user, "GET", "/tasks?limit=300"));
    report({ what: `A page of 300 tasks against one of 30, on ${database}`, ...whole, atMost: 3 });
  });
}
