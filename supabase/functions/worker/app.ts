import { Hono } from "hono";
import { isSameSecret } from "../_shared/crypto.ts";
import { bearerToken } from "../_shared/http/bearer.ts";
import { answerError } from "../_shared/http/errors.ts";
import { Refusal } from "../_shared/refusal.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { announceSignUps } from "./announce-sign-ups.ts";
import { CallBudget } from "./call-budget.ts";
import { lastStart, Shift } from "./shift.ts";
import { advance } from "./workflows/advance.ts";
import { wizard } from "./workflows/wizard/wizard.ts";
import { optimizer } from "./workflows/optimizer.ts";
import { watchLive } from "./watch-live.ts";

/** Answers at once and works in the background. It takes no input: the database says what there is to do. */
export function createWorker(runtime: Runtime): Hono {
  const calls = new CallBudget(runtime.settings.ASSAY_WORKER_MAX_CALLS);
  let shift: Shift | undefined;

  function takeJobs(takesUntil: number): void {
    if (shift?.takesWork) {
      shift.nudge();
    } else if (calls.left > 0) {
      shift = new Shift(runtime, takesUntil, calls, () => optimize(takesUntil));
      runtime.waitUntil(shift.work());
    }
  }

  function optimize(takesUntil: number): void {
    if (Date.now() < takesUntil)
      runtime.waitUntil(advance(optimizer, runtime, takesUntil, () => takeJobs(takesUntil)));
  }

  const app = new Hono();
  app.onError(answerError);
  app.post("/worker", (context) => {
    if (!isSameSecret(bearerToken(context), runtime.settings.ASSAY_WORKER_SECRET)) {
      throw new Refusal(401, "The token is not valid.");
    }
    const takesUntil = lastStart(runtime.settings);
    calls.renew();
    takeJobs(takesUntil);
    runtime.waitUntil(advance(wizard, runtime, takesUntil, () => takeJobs(takesUntil)));
    optimize(takesUntil);
    runtime.waitUntil(watchLive(runtime));
    runtime.waitUntil(announceSignUps(runtime));
    return context.body(null, 202);
  });
  return app;
}
