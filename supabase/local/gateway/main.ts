import { type Handler, listenOnLoopback } from "../process/listen.ts";
import type { GatewayConfig, GatewayListening, Upstreams } from "../process/messages.ts";
import { answerParent } from "../process/parent.ts";
import { createGateway, type Gateway } from "./app.ts";
import { listenPublicly } from "./public-port.ts";

// The port is taken first, so that a busy one is reported before the database has been touched.
let gateway: Gateway | undefined;

function starting(): Response {
  return Response.json({ detail: "Assay is starting." }, { status: 503, headers: { "Retry-After": "1" } });
}

let sandbox: Promise<Handler> | undefined;

/** It is most of this process's code, and a stack with a key never uses it. */
async function askSandbox(request: Request): Promise<Response> {
  sandbox ??= import("../sandbox/app.ts").then(({ createSandbox }) => createSandbox().fetch);
  return (await sandbox)(request);
}

const { config } = await answerParent(
  (config: GatewayConfig): GatewayListening & { config: GatewayConfig } => ({
    config,
    url: listenPublicly(config, (request, address) => gateway?.fetch(request, { address }) ?? starting()),
    sandboxUrl: `${listenOnLoopback(askSandbox, config.sandboxPort)}/v1`,
  }),
);

// The functions move when they are started again with other settings.
for (;;) {
  await answerParent((upstreams: Upstreams): null => {
    gateway = createGateway(config, upstreams);
    return null;
  });
}
