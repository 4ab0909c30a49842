import { createRuntime } from "../../functions/_shared/runtime.ts";
import { createAdmin } from "../../functions/admin/app.ts";
import { createApi } from "../../functions/api/app.ts";
import { createWorker } from "../../functions/worker/app.ts";
import { type Handler, listenOnLoopback } from "../process/listen.ts";
import type { FunctionsConfig, Listening } from "../process/messages.ts";
import { answerParent } from "../process/parent.ts";
import { startSchedule } from "./schedule.ts";

const FUNCTIONS = {
  admin: createAdmin,
  api: createApi,
  worker: createWorker,
};

function waitUntil(work: Promise<unknown>): void {
  work.catch((error: unknown) => console.error("Background work failed:", error));
}

// As on the hosted runtime, one request's stray rejection must not end everyone else's.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  console.error("Unhandled rejection:", event.reason);
});

await answerParent(({ env, scheduleDelayMs }: FunctionsConfig): Listening => {
  const handlers = new Map<string, Handler>();
  const url = listenOnLoopback((request) => {
    const handler = handlers.get(new URL(request.url).pathname.split("/")[1] ?? "");
    return handler?.(request) ?? Response.json({ detail: "There is no such function." }, { status: 404 });
  });
  const runtime = createRuntime({ ...env, ASSAY_WORKER_URL: `${url}/worker` }, waitUntil);
  for (const [name, create] of Object.entries(FUNCTIONS)) handlers.set(name, create(runtime).fetch);
  void startSchedule(runtime, scheduleDelayMs);
  return { url };
});
