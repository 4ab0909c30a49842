import { z } from "zod";
import { found } from "../../_shared/db/unwrap.ts";
import { type PromptAnswer, promptAnswerSchema } from "../../_shared/contract/serving/prompt-answer.ts";
import {
  type FixedPrompt,
  fixedPromptSchema,
  promptVariables,
  type RowValues,
} from "../../_shared/domain/prompts/prompt.ts";
import { runPromptSchema } from "../../_shared/contract/runs/run-prompt.ts";
import { callValuesSchema } from "../../_shared/contract/serving/saved-prompt.ts";
import { eventStream, streamQuery } from "../../_shared/http/event-stream.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { answerOfTalk, converse, type Talk } from "../../_shared/services/calls/converse.ts";
import { requireValues } from "../../_shared/services/calls/generate.ts";
import { planPrompt } from "../../_shared/services/runs/plan-prompt.ts";
import { refuseOwnCode } from "../../_shared/services/runs/plan-targets.ts";
import { toPromptAnswer } from "../../_shared/services/calls/prompt-answer.ts";
import { reserveAndCall, settleCall, toTheEnd } from "../../_shared/services/calls/single-call.ts";
import type { Spender } from "../../_shared/services/calls/spender.ts";
import type { Api } from "../caller.ts";
import { answerResponses } from "../prompt-answers.ts";

const runConfigSchema = z.object({
  config_id: z.guid(),
  variable_values: callValuesSchema.default({}),
});
const outcomeSchema = z.union([promptAnswerSchema, z.object({ output: z.null(), error: z.string() })]);

/** The provider's failure is the call's outcome. Anything else is the request's. */
function failedOutcome(error: unknown): { output: null; error: string } {
  if (error instanceof Refusal && error.status === 502) return { output: null, error: error.message };
  throw error;
}

function runnerOf(
  runtime: Runtime,
  spender: Spender,
  prompt: FixedPrompt & { provider: string; model: string },
  values: RowValues,
): (onText?: (text: string) => void) => Promise<PromptAnswer> {
  requireValues(promptVariables(prompt.messages, prompt.tools), Object.keys(values));
  const { provider, model } = prompt;
  const call: Talk["call"] = (question, _step, onText) =>
    reserveAndCall(runtime, { spender, purpose: "playground", provider, model, question, onText });
  async function run(onText: Talk["onText"]): Promise<PromptAnswer> {
    const ending = await converse(runtime, { prompt, values, call, onText });
    return toPromptAnswer(answerOfTalk(ending, await settleCall(runtime, ending.attempt.charge)), prompt);
  }
  return (onText) => toTheEnd(runtime, run(onText));
}

function addRunGivenPromptRoute(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      method: "post",
      path: "/tasks/{id}/run-prompt",
      tags: ["Tasks"],
      summary: "Run the given prompt once, without a session",
      request: { params: idParams, query: streamQuery, body: body(runPromptSchema) },
      responses: answerResponses,
    }),
    async (context) => {
      const { caller } = context.var;
      const { prompt: asked, variable_values: values } = context.req.valid("json");
      const [task, catalogue] = await Promise.all([
        caller.db.from("tasks").select().eq("id", context.req.valid("param").id).maybeSingle(),
        caller.catalogue(),
      ]);
      const prompt = planPrompt(asked, 0, found(task, "Task"), catalogue);
      const run = runnerOf(runtime, catalogue.spender, prompt, values);
      return context.req.valid("query").stream ? eventStream(context, run) : context.json(await run(), 200);
    },
  );
}

function addRunConfigRoute(api: Api, runtime: Runtime): void {
  const { description, content } = answerResponses[200];
  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/{id}/run-prompt",
      tags: ["Evaluation sessions"],
      summary: "Run one configuration on new values, and store nothing",
      request: { params: idParams, query: streamQuery, body: body(runConfigSchema) },
      responses: { 200: { description, content: { ...content, ...json(outcomeSchema).content } } },
    }),
    async (context) => {
      const { db, spender } = context.var.caller;
      const { config_id, variable_values: values } = context.req.valid("json");
      const wanted = { id: config_id, run_id: context.req.valid("param").id };
      const { label, provider, model, parameters, run_prompts } = found(
        await db.from("run_configs").select("*, run_prompts(*)").match(wanted).maybeSingle(),
        "Config",
      );
      refuseOwnCode({ label, provider }, "run");
      const prompt = { ...fixedPromptSchema.parse({ ...run_prompts, parameters }), provider, model };
      const run = runnerOf(runtime, await spender(), prompt, values);
      if (context.req.valid("query").stream) return eventStream(context, run);
      return context.json(await run().catch(failedOutcome), 200);
    },
  );
}

export function addRunPromptRoutes(api: Api, runtime: Runtime): void {
  addRunGivenPromptRoute(api, runtime);
  addRunConfigRoute(api, runtime);
}
