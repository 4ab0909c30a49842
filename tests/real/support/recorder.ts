import { once } from "node:events";
import { createServer, request as http } from "node:http";
import { request as https } from "node:https";
import { buffer } from "node:stream/consumers";

function usageIn(answer: string, isStream: boolean) {
  const parts = isStream ? [...answer.matchAll(/^data: ?(\{.*)$/gm)].map(([, data]) => data) : [answer];
  return parts.map((part) => JSON.parse(part).usage).findLast(Boolean);
}

/** Passes requests on to a server untouched. `calls` holds each chat call, with the usage that the server gave. */
export async function startRecorder(serverUrl: string) {
  const calls = [];
  const send = serverUrl.startsWith("https:") ? https : http;
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const headers = { ...request.headers, host: new URL(serverUrl).host, "accept-encoding": "identity" };
    const sent = await buffer(request);
    const url = serverUrl.replace(/\/$/, "") + request.url;
    const passed = send(url, { method: request.method, headers, agent: false }, (answer) => {
      const pieces = [];
      answer.on("data", (piece) => pieces.push(piece));
      answer.on("end", () => {
        if (request.method !== "POST") return;
        const [body, status] = [JSON.parse(sent.toString()), answer.statusCode];
        const usage = status === 200 ? usageIn(Buffer.concat(pieces).toString(), body.stream) : undefined;
        calls.push({ body, status, usage });
      });
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    passed.on("error", () => response.destroy()).end(sent);
  });
  await once(server.listen({ host: "127.0.0.1", port: 0 }), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    calls,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
