import { setTimeout as sleep } from "node:timers/promises";
import { callApi, rowsOf } from "../../support/requests.ts";
import { sessionRequest } from "../../support/runs.ts";

/** Gives the time at which the run was completed. */
export async function untilEnded(user, id, errors = 0, withinMs = Infinity) {
  for (const deadline = Date.now() + withinMs; ;) {
    await sleep(500);
    const [run] = await rowsOf(user.db.from("runs").select("status, errors, finished_at").eq("id", id));
    if (run.status === "in_progress" && Date.now() < deadline) continue;
    if (run.status !== "completed" || run.errors !== errors)
      throw new Error(`The run is ${JSON.stringify(run)}`);
    return Date.parse(run.finished_at);
  }
}

/** From the start request until the run is complete. */
export async function timeRun(user, task, errors = 0) {
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const startedAt = Date.now();
  await callApi(user, "POST", `/evaluation-sessions/${id}/start`);
  return { id, seconds: ((await untilEnded(user, id, errors)) - startedAt) / 1000 };
}
