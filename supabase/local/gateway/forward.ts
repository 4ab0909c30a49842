import { proxy } from "hono/proxy";
import { refuse } from "./refuse.ts";

/** Passes a request on, and streams the answer back. A redirect is the client's to follow. */
export async function forward(request: Request, upstream: string, prefix = ""): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  try {
    return await proxy(upstream + pathname.slice(prefix.length) + search, {
      raw: request,
      redirect: "manual",
      signal: request.signal,
    });
  } catch (error) {
    if (!request.signal.aborted)
      console.error(`Could not forward ${request.method} ${pathname}:`, (error as Error).name);
    return refuse(502, "The server did not answer. Try again.");
  }
}
