import { createRuntime } from "../../functions/_shared/runtime.ts";
import { createAdmin } from "../../functions/admin/app.ts";
import { createApi } from "../../functions/api/app.ts";
import { createWorker } from "../../functions/worker/app.ts";
import { type Handler, listenOnLoopback } from "../process/listen.ts";
import type { FunctionsConfig, Listening } from "../process/messages.ts";
import { answerParent } from "../process/parent.ts";
import { PendingWork } from "./pending-work.ts";
import { readAside } from "./read-aside.ts";
import { startSchedule } from "./schedule.ts";

const FUNCTIONS = {
  admin: createAdmin,
  api: createApi,
  worker: createWorker,
};

/** Docker kills what has not stopped after 10 s. */
const FINISH_WITHIN_MS = 8000;

const pending = new PendingWork();
const stop = new AbortController();

function stopping(): Response {
  return Response.json({ detail: "Assay is stopping." }, { status: 503, headers: { "Retry-After": "5" } });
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
    if (!handler) return Response.json({ detail: "There is no such function." }, { status: 404 });
    if (stop.signal.aborted) return stopping();
    const answer = Promise.resolve(handler(request));
    pending.add(answer);
    return answer;
  });
  const runtime = createRuntime(
    { ...env, ASSAY_WORKER_URL: `${url}/worker` },
    (work) => pending.add(work),
    stop.signal,
  );
  runtime.readAside = readAside;
  for (const [name, create] of Object.entries(FUNCTIONS)) handlers.set(name, create(runtime).fetch);
  void startSchedule(runtime, scheduleDelayMs);
  return { url };
});

// The parent's next message asks for a stop, while the database and the sandbox still answer.
await answerParent(async (): Promise<null> => {
  stop.abort();
  await pending.finish(FINISH_WITHIN_MS);
  return null;
});
