export type Handler = (request: Request) => Response | Promise<Response>;

/** Serves on a free loopback port, and returns the address. */
export function listenOnLoopback(handler: Handler): string {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => undefined }, (request) =>
    handler(request),
  );
  return `http://127.0.0.1:${server.addr.port}`;
}
