import { z } from "zod";
import { found } from "../../_shared/db/unwrap.ts";
import { promptAnswerSchema, type PromptAnswer } from "../../_shared/domain/prompt-answer.ts";
import { promptSchema, promptVariables } from "../../_shared/domain/prompt.ts";
import { asText } from "../../_shared/domain/sample-value.ts";
import { sessionSchema } from "../../_shared/domain/session.ts";
import { eventStream } from "../../_shared/http/event-stream.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { requireValues } from "../../_shared/services/evaluate-sample.ts";
import { generationQuestion } from "../../_shared/services/generate.ts";
import { toPromptAnswer } from "../../_shared/services/prompt-answer.ts";
import { inOrder, readSession, readStoredRun } from "../../_shared/services/read-session.ts";
import { singleCall } from "../../_shared/services/single-call.ts";
import type { Api } from "../caller.ts";
import { answerResponses, streamQuery } from "./run-prompt.ts";

const tags = ["Evaluation sessions"];
const LIST = { method: "get" as const, tags, request: { params: idParams, query: pageQuery } };

const configSchema = z.object({
  id: z.string(),
  session_id: z.string(),
  prompt_id: z.string(),
  label: z.string(),
  provider: z.string(),
  model: z.string(),
  /** Null when the model takes none. */
  temperature: z.number().nullable(),
});

const runConfigSchema = z.object({
  config_id: z.guid(),
  variable_values: z.record(z.string(), z.unknown().transform(asText)).default({}),
});
const outcomeSchema = z.union([promptAnswerSchema, z.object({ output: z.null(), error: z.string() })]);

/** The provider's failure is the call's outcome. Anything else is the request's. */
function failedOutcome(error: unknown): { output: null; error: string } {
  if (error instanceof Refusal && error.status === 502) return { output: null, error: error.message };
  throw error;
}

function addRunConfigRoute(api: Api, runtime: Runtime): void {
  const { description, content } = answerResponses[200];
  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/{id}/run-prompt",
      tags,
      summary: "Run one configuration on new values, and store nothing",
      request: { params: idParams, query: streamQuery, body: body(runConfigSchema) },
      responses: { 200: { description, content: { ...content, ...json(outcomeSchema).content } } },
    }),
    async (context) => {
      const { db, userId } = context.var.caller;
      const { config_id, variable_values: values } = context.req.valid("json");
      const wanted = { id: config_id, run_id: context.req.valid("param").id };
      const { provider, model, parameters, run_prompts } = found(
        await db.from("run_configs").select("*, run_prompts(*)").match(wanted).maybeSingle(),
        "Config",
      );
      const prompt = { ...promptSchema.parse({ ...run_prompts, parameters }), model };
      requireValues(promptVariables(prompt.messages), Object.keys(values));

      const call = {
        userId,
        purpose: "playground",
        provider,
        model,
        question: generationQuestion(prompt, values),
      };
      const run = async (onText?: (text: string) => void): Promise<PromptAnswer> =>
        toPromptAnswer(await singleCall(runtime, { ...call, onText }), prompt);
      if (context.req.valid("query").stream) return eventStream(context, run);
      return context.json(await run().catch(failedOutcome), 200);
    },
  );
}

export function addSessionConfigRoutes(api: Api, runtime: Runtime): void {
  addRunConfigRoute(api, runtime);

  api.openapi(
    route({
      ...LIST,
      path: "/evaluation-prompts/session/{id}",
      summary: "List a session's prompts",
      responses: { 200: json(sessionSchema.shape.prompts) },
    }),
    async (context) => {
      const { prompts } = await readSession(context.var.caller.db, context.req.valid("param").id);
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(prompts, page));
    },
  );

  api.openapi(
    route({
      ...LIST,
      path: "/evaluation-configs/by-session/{id}",
      summary: "List a session's configurations",
      responses: { 200: json(z.array(configSchema)) },
    }),
    async (context) => {
      const run = await readStoredRun(context.var.caller.db, context.req.valid("param").id);
      const configs = inOrder(run.run_configs).map((config) =>
        configSchema.parse({ ...config, session_id: run.id }),
      );
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(configs, page));
    },
  );
}
