import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { guardBaseUrl } from "../../supabase/functions/_shared/llm/url-guard.ts";

test("over http, a name is called at the address that was checked, and not looked up again", async () => {
  const server = createServer((request, response) => response.end(request.url)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://llm.example.test:${server.address().port}/v1`;
  const send = await guardBaseUrl(url, "loopback", async () => ["127.0.0.1"]);
  expect(await (await send(`${url}/models`)).text()).toBe("/v1/models");
});
