import type { Context } from "hono";
import { z } from "zod";
import {
  callValuesSchema,
  feedbackSchema,
  versionedAnswerSchema,
  versionNumberSchema,
} from "../../_shared/contract/serving/saved-prompt.ts";
import { eventStream, streamQuery } from "../../_shared/http/event-stream.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { callPrompt, type PromptCallRequest } from "../../_shared/services/serving/call-prompt.ts";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import type { Api } from "../caller.ts";
import { callerArguments, needsToken, runCaller } from "./run-caller.ts";
import { answerResponses } from "../prompt-answers.ts";

const responses = {
  200: {
    ...answerResponses[200],
    content: { ...answerResponses[200].content, "application/json": { schema: versionedAnswerSchema } },
  },
};
const versionQuery = streamQuery.extend({
  version: z.coerce.number().pipe(versionNumberSchema).optional(),
  user: z.string().max(1000).optional().describe("Your own user, who keeps one version in an experiment"),
});
/** An OpenAI client has its answer a moment before the call is on record. */
const RECORD_WAITS_MS = [100, 400];

export function addPromptCallRoutes(api: Api, runtime: Runtime): void {
  async function answer(
    context: Context,
    request: Omit<PromptCallRequest, "caller">,
    stream: boolean,
  ): Promise<Response> {
    const call = { ...request, caller: await callerArguments(runtime, context) };
    if (stream) return eventStream(context, (onText) => callPrompt(runtime, call, onText));
    return context.json(await callPrompt(runtime, call), 200);
  }

  for (const path of ["/prompts/saved/:id/run", "/tasks/:id/run", "/calls/:id/feedback"])
    api.post(path, needsToken);

  api.openapi(
    route({
      method: "post",
      path: "/prompts/saved/{id}/run",
      tags: ["Saved prompts"],
      summary: "Run a saved prompt's live version, or the one that you pin",
      request: { params: idParams, query: versionQuery, body: body(callValuesSchema) },
      responses,
    }),
    (context) => {
      const { stream, version, user } = context.req.valid("query");
      return answer(
        context,
        {
          kind: "saved",
          id: context.req.valid("param").id,
          version,
          user,
          values: context.req.valid("json"),
        },
        stream,
      );
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/tasks/{id}/run",
      tags: ["Tasks"],
      summary: "Run the version that was selected for deployment",
      request: { params: idParams, query: streamQuery, body: body(callValuesSchema) },
      responses,
    }),
    (context) => {
      const request = {
        kind: "task",
        id: context.req.valid("param").id,
        values: context.req.valid("json"),
      } as const;
      return answer(context, request, context.req.valid("query").stream);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/calls/{id}/feedback",
      tags: ["Saved prompts"],
      summary: "Rate a call, comment on it or correct its answer",
      request: { params: idParams, body: body(feedbackSchema) },
      responses: { 200: json(z.object({ id: z.guid() })) },
    }),
    async (context) => {
      const { id } = context.req.valid("param");
      const given = {
        p_call: id,
        p_feedback: asJson(context.req.valid("json")),
        ...(await runCaller(runtime, context)),
      };
      let stored = await runtime.service.rpc("give_feedback", given);
      for (const waitMs of RECORD_WAITS_MS) {
        if (stored.status !== 404) break;
        await new Promise((resolve) => setTimeout(resolve, waitMs));
        stored = await runtime.service.rpc("give_feedback", given);
      }
      unwrap(stored);
      return context.json({ id }, 200);
    },
  );
}
