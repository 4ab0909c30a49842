import { z } from "zod";
import { found } from "../../_shared/db/unwrap.ts";
import { type PromptAnswer, promptAnswerSchema } from "../../_shared/domain/prompt-answer.ts";
import { promptVariables } from "../../_shared/domain/prompt.ts";
import { runPromptSchema } from "../../_shared/domain/run-prompt.ts";
import { missingVariables } from "../../_shared/domain/template.ts";
import { eventStream } from "../../_shared/http/event-stream.ts";
import { body, idParams, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { generationQuestion } from "../../_shared/services/generate.ts";
import { planPrompt } from "../../_shared/services/plan-prompt.ts";
import { toPromptAnswer } from "../../_shared/services/prompt-answer.ts";
import { singleCall } from "../../_shared/services/single-call.ts";
import type { Api } from "../caller.ts";

export const streamQuery = z.object({ stream: z.stringbool().default(false) });
export const answerResponses = {
  200: {
    description: "The answer. With stream=true, `delta` events and then `done` or `error`",
    content: {
      "application/json": { schema: promptAnswerSchema },
      "text/event-stream": { schema: z.string() },
    },
  },
};

export function addRunPromptRoute(api: Api, runtime: Runtime): void {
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
      const missing = missingVariables(promptVariables(prompt.messages), Object.keys(values));
      if (missing.length > 0) {
        throw new Refusal(400, `Please provide a value for variable: ${missing.join(", ")}.`);
      }

      const call = {
        userId: caller.userId,
        purpose: "playground",
        provider: prompt.provider,
        model: prompt.model,
        question: generationQuestion(prompt, values),
      };
      const run = async (onText?: (text: string) => void): Promise<PromptAnswer> =>
        toPromptAnswer(await singleCall(runtime, { ...call, onText }), prompt);
      return context.req.valid("query").stream ? eventStream(context, run) : context.json(await run(), 200);
    },
  );
}
