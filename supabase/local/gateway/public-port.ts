import type { GatewayConfig } from "../process/messages.ts";

type Handler = (request: Request, clientAddress: string) => Response | Promise<Response>;

/** Serves on the operator's host and port, and returns an address that works on this machine. */
export function listenPublicly({ host, port }: GatewayConfig, handler: Handler): string {
  try {
    const server = Deno.serve({ hostname: host, port, onListen: () => undefined }, (request, info) =>
      handler(request, info.remoteAddr.hostname),
    );
    return `http://${hostInUrl(host)}:${server.addr.port}`;
  } catch (cause) {
    const message =
      cause instanceof Deno.errors.AddrInUse
        ? `Port ${port} is already in use on ${host}. Stop what is using it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port}: ${(cause as Error).message}. Check --host and --port.`;
    throw new Error(message, { cause });
  }
}

function hostInUrl(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return host.includes(":") ? `[${host}]` : host;
}
