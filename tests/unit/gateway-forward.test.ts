import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { forward } from "../../supabase/local/gateway/forward.ts";

async function startUpstream() {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, received: once(server, "request") };
}

test("an answer is passed on piece by piece, and the caller's leaving reaches the function", async () => {
  const upstream = await startUpstream();
  const caller = new AbortController();
  const request = new Request("http://localhost/functions/v1/api/run?stream=true", { signal: caller.signal });
  const forwarded = forward(request, upstream.url, "/functions/v1");

  const [{ url }, answer] = (await upstream.received) as [{ url: string }, ServerResponse];
  expect(url).toBe("/api/run?stream=true");
  answer.write("first");
  const { value } = await (await forwarded).body.getReader().read();
  expect(Buffer.from(value).toString()).toBe("first");

  caller.abort();
  await once(answer, "close");
  // Reading the request here also keeps it, and so its signal, from being collected early.
  expect([request.signal.aborted, answer.writableEnded]).toEqual([true, false]);
});

test("an upstream that hangs up gives a 502", async () => {
  const upstream = await startUpstream();
  const forwarded = forward(new Request("http://localhost/rest/v1/tasks"), upstream.url);
  (await upstream.received)[1].destroy();
  expect((await forwarded).status).toBe(502);
});
