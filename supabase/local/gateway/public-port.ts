import type { GatewayConfig } from "../process/messages.ts";
import { refuse } from "./refuse.ts";

type Handler = (request: Request, clientAddress: string) => Response | Promise<Response>;

/** Serves on the operator's host and port, and returns an address that works on this machine. */
export function listenPublicly({ host, port }: GatewayConfig, handler: Handler): string {
  try {
    const server = Deno.serve({ hostname: host, port, onListen: () => undefined }, (request, info) => {
      const resolved = withResolvedUrl(request);
      return resolved
        ? handler(resolved, info.remoteAddr.hostname)
        : refuse(400, "The address is not valid.");
    });
    return `http://${hostInUrl(host)}:${server.addr.port}`;
  } catch (cause) {
    const message =
      cause instanceof Deno.errors.AddrInUse
        ? `Port ${port} is already in use on ${host}. Stop what is using it, or choose another with --port.`
        : `Cannot listen on ${host}, port ${port}: ${(cause as Error).message}. Check --host and --port.`;
    throw new Error(message, { cause });
  }
}

/** Deno hands over the URL as it was sent. With `..` left in, a request could be guarded as one path and forwarded as another. */
function withResolvedUrl(request: Request): Request | undefined {
  const url = URL.parse(request.url);
  if (!url) return undefined;
  const resolved = url.origin + url.pathname + url.search;
  return resolved === request.url ? request : new Request(resolved, request);
}

function hostInUrl(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return host.includes(":") ? `[${host}]` : host;
}
