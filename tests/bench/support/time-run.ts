import { setTimeout as sleep } from "node:timers/promises";
import { callApi, rowsOf } from "../../support/requests.ts";
import { sessionRequest } from "../../support/runs.ts";

/** From the start request until the run is complete. */
export async function timeRun(user, task, errors = 0) {
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const startedAt = Date.now();
  await callApi(user, "POST", `/evaluation-sessions/${id}/start`);
  for (;;) {
    await sleep(500);
    const [run] = await rowsOf(user.db.from("runs").select("status, errors, finished_at").eq("id", id));
    if (run.status === "in_progress") continue;
    if (run.status !== "completed" || run.errors !== errors)
      throw new Error(`The run ended as ${JSON.stringify(run)}`);
    return { id, seconds: (Date.parse(run.finished_at) - startedAt) / 1000 };
  }
}
