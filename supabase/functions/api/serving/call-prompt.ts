import type { Context } from "hono";
import { z } from "zod";
import {
  callValuesSchema,
  versionedAnswerSchema,
  versionNumberSchema,
} from "../../_shared/contract/serving/saved-prompt.ts";
import { bearerToken } from "../../_shared/http/bearer.ts";
import { eventStream, streamQuery } from "../../_shared/http/event-stream.ts";
import { body, idParams, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { callPrompt, type PromptCallRequest } from "../../_shared/services/serving/call-prompt.ts";
import { TOKEN_SHAPE, tokenArguments } from "../../_shared/services/accounts/tokens.ts";
import { actionOf, type Api, identify } from "../caller.ts";
import { answerResponses } from "../prompt-answers.ts";

const responses = {
  200: {
    ...answerResponses[200],
    content: { ...answerResponses[200].content, "application/json": { schema: versionedAnswerSchema } },
  },
};
const versionQuery = streamQuery.extend({ version: z.coerce.number().pipe(versionNumberSchema).optional() });

/** These go before the API's own check of the caller: a token is admitted by the request that reads the prompt. */
export function addPromptCallRoutes(api: Api, runtime: Runtime): void {
  async function answer(
    context: Context,
    request: Omit<PromptCallRequest, "caller">,
    stream: boolean,
  ): Promise<Response> {
    const token = bearerToken(context);
    const caller = TOKEN_SHAPE.test(token)
      ? await tokenArguments(runtime.settings, token, actionOf(context))
      : { p_user: (await identify(runtime, context)).userId };
    const call = { ...request, caller };
    if (stream) return eventStream(context, (onText) => callPrompt(runtime, call, onText));
    return context.json(await callPrompt(runtime, call), 200);
  }

  for (const path of ["/prompts/saved/:id/run", "/tasks/:id/run"]) {
    // No token is a 401 before the body is looked at, as on every other route.
    api.post(path, async (context, next) => {
      bearerToken(context);
      await next();
    });
  }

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
      const { stream, version } = context.req.valid("query");
      return answer(
        context,
        { kind: "saved", id: context.req.valid("param").id, version, values: context.req.valid("json") },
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
}
