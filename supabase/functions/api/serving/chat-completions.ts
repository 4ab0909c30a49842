import type { Context } from "hono";
import { z } from "zod";
import {
  chatCompletionSchema,
  chatErrorSchema,
  chatModelSchema,
  type ChatRequest,
  chatRequestSchema,
} from "../../_shared/contract/serving/chat-completion.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { withoutFileData } from "../../_shared/domain/attachments/source.ts";
import { stringifyJson } from "../../_shared/domain/exact-json.ts";
import { byteSize } from "../../_shared/domain/models/input-size.ts";
import { streamAnswer, type StreamFormat } from "../../_shared/http/event-stream.ts";
import { body, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { answerOfTalk } from "../../_shared/services/calls/converse.ts";
import type { Answer } from "../../_shared/services/calls/single-call.ts";
import { makePromptCall, type PromptCallRequest } from "../../_shared/services/serving/call-prompt.ts";
import {
  adaptToChat,
  readModelName,
  toChatUsage,
  toChoice,
} from "../../_shared/services/serving/chat-request.ts";
import type { Api } from "../caller.ts";
import { chatError, chatErrors } from "./chat-errors.ts";
import { callerArguments, needsToken, runCaller } from "./run-caller.ts";

interface Head {
  id: string;
  created: number;
  model: string;
}

const tags = ["OpenAI-compatible"];
const failure = { default: json(chatErrorSchema, "An error, in OpenAI's shape") };
const listedSchema = z.array(z.object({ id: z.string(), title: z.string(), created_at: z.string() }));

function seconds(milliseconds: number): number {
  return Math.floor(milliseconds / 1000);
}

function chunkFormat(context: Context, head: Head, { stream_options }: ChatRequest): StreamFormat<Answer> {
  const event = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;
  const chunk = (fields: object): string => event({ ...head, object: "chat.completion.chunk", ...fields });
  let hasBegun = false;
  function delta(fields: object, finish_reason: string | null = null): string {
    const role = hasBegun ? {} : { role: "assistant" };
    hasBegun = true;
    return chunk({ choices: [{ index: 0, delta: { ...role, ...fields }, finish_reason }] });
  }
  return {
    piece: (content) => delta({ content }),
    end(answer) {
      const { message, finish_reason } = toChoice(answer);
      return [
        hasBegun ? "" : delta({ content: message.content }),
        ...(message.tool_calls ?? []).map((call, index) => delta({ tool_calls: [{ index, ...call }] })),
        delta({}, finish_reason),
        stream_options?.include_usage ? chunk({ choices: [], usage: toChatUsage(answer) }) : "",
        "data: [DONE]\n\n",
      ].join("");
    },
    failure: (error) => event(chatError(error, context)),
  };
}

async function complete(runtime: Runtime, context: Context, asked: ChatRequest): Promise<Response> {
  const named = readModelName(asked.model);
  const head = { id: crypto.randomUUID(), created: seconds(Date.now()), model: asked.model };
  const request: PromptCallRequest = {
    ...named,
    kind: "saved",
    caller: await callerArguments(runtime, context),
    values: asked.variables,
    user: asked.user,
    maxTokens: asked.max_completion_tokens ?? asked.max_tokens ?? undefined,
    addedBytes: byteSize(
      withoutFileData(stringifyJson([asked.messages, asked.tools, asked.response_format])),
    ),
    adapt(prompt, version) {
      head.model = `prompt:${named.id}@${version}`;
      return adaptToChat(prompt, asked);
    },
  };
  // The answer has no cost in it, so it need not wait for the ledger.
  async function produce(onText?: (text: string) => void): Promise<Answer> {
    const { ending, settled } = await makePromptCall(runtime, request, head.id, onText);
    return ending.attempt.ok ? answerOfTalk(ending, null) : settled;
  }
  if (asked.stream) return streamAnswer(context, chunkFormat(context, head, asked), true, produce);
  const answer = await produce();
  return context.json(
    { ...head, object: "chat.completion", choices: [toChoice(answer)], usage: toChatUsage(answer) },
    200,
  );
}

async function listModels(
  runtime: Runtime,
  context: Context,
): Promise<Array<z.infer<typeof chatModelSchema>>> {
  const listed = listedSchema.parse(
    unwrap(await runtime.service.rpc("callable_prompts", await runCaller(runtime, context))),
  );
  return listed.map(({ id, title, created_at }) => ({
    id: `prompt:${id}`,
    object: "model",
    created: seconds(Date.parse(created_at)),
    owned_by: "assay",
    name: title,
  }));
}

export function addChatRoutes(api: Api, runtime: Runtime): void {
  api.use("/v1/*", chatErrors, needsToken);

  api.openapi(
    route({
      method: "post",
      path: "/v1/chat/completions",
      tags,
      summary: "Run a saved prompt from any OpenAI client",
      request: { body: body(chatRequestSchema) },
      responses: {
        ...failure,
        200: {
          description: "The completion. With stream, its chunks",
          content: {
            "application/json": { schema: chatCompletionSchema },
            "text/event-stream": { schema: z.string() },
          },
        },
      },
    }),
    (context) => complete(runtime, context, context.req.valid("json")),
  );

  api.openapi(
    route({
      method: "get",
      path: "/v1/models",
      tags,
      summary: "List the saved prompts as models",
      responses: {
        ...failure,
        200: json(z.object({ object: z.literal("list"), data: z.array(chatModelSchema) })),
      },
    }),
    async (context) =>
      context.json({ object: "list" as const, data: await listModels(runtime, context) }, 200),
  );

  api.openapi(
    route({
      method: "get",
      path: "/v1/models/{id}",
      tags,
      summary: "Read one",
      request: { params: z.object({ id: z.string() }) },
      responses: { ...failure, 200: json(chatModelSchema) },
    }),
    async (context) => {
      const models = await listModels(runtime, context);
      const model = models.find(({ id }) => id === context.req.valid("param").id);
      if (!model) throw new Refusal(404, "Saved prompt not found", "model_not_found");
      return context.json(model, 200);
    },
  );

  api.all("/v1/*", () => {
    throw new Refusal(
      404,
      "Assay serves /chat/completions and /models only. With Vercel's SDK, use openai.chat(id).",
    );
  });
}
