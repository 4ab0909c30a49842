export type Handler = (request: Request) => Response | Promise<Response>;

/** Serves on a loopback port, by default a free one, and returns the address. */
export function listenOnLoopback(handler: Handler, port = 0): string {
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen: () => undefined }, (request) =>
    handler(request),
  );
  return `http://127.0.0.1:${server.addr.port}`;
}
