import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { sendRaw } from "../provider/respond.ts";
import { DIALECTS } from "./dialects.ts";

export function completion(content, usage = { prompt_tokens: 20, completion_tokens: 10, total_tokens: 30 }) {
  return {
    status: 200,
    body: { choices: [{ finish_reason: "stop", message: { role: "assistant", content } }], usage },
  };
}

/** Each chunk is a delta, or, with `choices` or `error`, a whole chunk. A string is sent as it is. */
export function streamed(...chunks) {
  const events = chunks.map((chunk) => {
    if (typeof chunk === "string") return chunk;
    return JSON.stringify(chunk.choices || chunk.error ? chunk : { choices: [{ index: 0, delta: chunk }] });
  });
  const body = [...events, "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
  return { status: 200, headers: { "content-type": "text/event-stream" }, body: `: waiting\n\n${body}` };
}

/**
 * A strict stand-in for one provider's dialect, on loopback. With a null key it takes any.
 * Set `reply` to decide the answer to a valid chat call; `requests` holds every request, of any kind.
 * `models` takes the place of the dialect's own list.
 */
export async function startDialect(name, apiKey = `key-for-${name}-0123456789`, models = undefined) {
  const dialect = DIALECTS[name];
  const failure = (status, ...rest) => ({ status, body: dialect.error(status, ...rest) });
  const standIn = { apiKey, failure, requests: [], reply: undefined };

  async function answer(request) {
    const { method, headers } = request;
    const raw = await text(request);
    const body = method === "POST" ? JSON.parse(raw) : undefined;
    const path = request.url.split("?")[0].replace(dialect.path, "");
    standIn.requests.push({ path, headers, body, raw });
    const hasKey = apiKey === null || headers.authorization === `Bearer ${apiKey}`;
    const isAllowed = method === "GET" && dialect.mayGet ? dialect.mayGet(headers, apiKey, path) : hasKey;
    if (!isAllowed) return failure(...dialect.badKey);
    if (path === "/models" && models) return { status: 200, body: { data: models } };
    if (method === "GET" && dialect.get[path]) return { status: 200, body: dialect.get[path] };
    if (method !== "POST" || path !== "/chat/completions") return failure(404, "No such path.");
    if (headers["content-type"] !== "application/json") return failure(415, "The body must be JSON.");
    dialect.check(
      body,
      models?.find(({ id }) => id === body.model),
    );
    return standIn.reply ?? completion(JSON.stringify({ reason: "Fine.", score: 1 }));
  }

  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    sendRaw(response, await answer(request).catch((error) => failure(error.status ?? 400, error.message)));
  });
  await once(server.listen({ host: "127.0.0.1", port: 0 }), "listening");
  return Object.assign(standIn, {
    url: `http://127.0.0.1:${server.address().port}${dialect.path}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  });
}
