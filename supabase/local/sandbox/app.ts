import { type Context, Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { tryParseJson } from "../../functions/_shared/domain/exact-json.ts";
import { SchemaError } from "./json-schema.ts";
import { SANDBOX_MODELS } from "./models.ts";
import { composeReply, type Reply } from "./reply.ts";
import { type ChatRequest, chatRequest } from "./request.ts";
import { streamedPieces } from "./tokens.ts";

function refuse(
  context: Context,
  status: 400 | 404,
  message: string,
  param?: string,
  code?: string,
): Response {
  const error = { message, type: "invalid_request_error", param: param ?? null, code: code ?? null };
  return context.json({ error }, status);
}

function envelope(request: ChatRequest, reply: Reply, object: string): object {
  return { id: reply.id, object, created: Math.floor(Date.now() / 1000), model: request.model };
}

async function sendWhole(context: Context, request: ChatRequest, reply: Reply): Promise<Response> {
  await new Promise((resolve) => setTimeout(resolve, reply.delayMs));
  const message = { role: "assistant", content: reply.content, refusal: null, tool_calls: reply.toolCalls };
  return context.json({
    ...envelope(request, reply, "chat.completion"),
    choices: [{ index: 0, message, finish_reason: reply.finishReason }],
    usage: reply.usage,
  });
}

function sendStream(context: Context, request: ChatRequest, reply: Reply): Response {
  const head = envelope(request, reply, "chat.completion.chunk");
  const deltas = [
    { role: "assistant", content: "" },
    ...streamedPieces(reply.content).map((content) => ({ content })),
    ...(reply.toolCalls ?? []).map((call, index) => ({ tool_calls: [{ index, ...call }] })),
  ];
  const chunks: object[] = [
    ...deltas.map((delta) => ({ ...head, choices: [{ index: 0, delta, finish_reason: null }] })),
    { ...head, choices: [{ index: 0, delta: {}, finish_reason: reply.finishReason }] },
    ...(request.stream_options?.include_usage ? [{ ...head, choices: [], usage: reply.usage }] : []),
  ];
  return streamSSE(context, async (stream) => {
    const pauseMs = Math.floor(reply.delayMs / chunks.length);
    for (const chunk of chunks) {
      if (stream.aborted) return;
      if (pauseMs > 0) await stream.sleep(pauseMs);
      await stream.writeSSE({ data: JSON.stringify(chunk) });
    }
    await stream.writeSSE({ data: "[DONE]" });
  });
}

async function complete(context: Context): Promise<Response> {
  const parsed = chatRequest.safeParse(await context.req.text().then(tryParseJson, () => undefined));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    if (!issue?.path.length) return refuse(context, 400, "The request body must be a JSON object.");
    const param = issue.path.join(".");
    return refuse(context, 400, `${param}: ${issue.message}`, param);
  }

  const request = parsed.data;
  const model = SANDBOX_MODELS.find(({ id }) => id === request.model);
  if (!model)
    return refuse(context, 404, `The sandbox has no model "${request.model}".`, "model", "model_not_found");

  try {
    const reply = composeReply(request, model);
    return request.stream ? sendStream(context, request, reply) : await sendWhole(context, request, reply);
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    return refuse(
      context,
      400,
      `The sandbox cannot answer this JSON schema: ${error.message}.`,
      "response_format",
    );
  }
}

/** An OpenAI-compatible provider that needs no key and no network, and makes its answers up from the request. */
export function createSandbox(): Hono {
  const data = SANDBOX_MODELS.map(({ id }) => ({ id, object: "model", created: 0, owned_by: "sandbox" }));
  const app = new Hono();
  app.get("/v1/models", (context) => context.json({ object: "list", data }));
  app.post("/v1/chat/completions", complete);
  app.notFound((context) => refuse(context, 404, `The sandbox does not serve ${context.req.path}.`));
  return app;
}
