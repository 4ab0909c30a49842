import { join } from "node:path";
import { type Context, Hono, type Next } from "hono";
import { etag } from "hono/etag";
import { serveStatic } from "hono/serve-static";
import { pageHeaders } from "./page-headers.ts";
import { refuse } from "./refuse.ts";

/** Supabase's other services and Lite's own routes: their clients must get a 404, not the page. */
const SERVICE_PATH = /^\/(_system|\w+\/v1)(\/|$)/;

/** The built web app. The build puts a Brotli and a gzip copy beside each text file. */
export function createWebApp(root: string, publicUrl: string | undefined): Hono {
  const options = { root, join, getContent, precompressed: true };
  const files = serveStatic(options);
  const page = serveStatic({ ...options, path: "index.html" });
  const app = new Hono();
  // An asset's name holds a hash of its content.
  app.get("/assets/*", withHeaders("public, max-age=31536000, immutable"), files, (c) => c.notFound());
  app.get("*", async (c, next) => (SERVICE_PATH.test(c.req.path) ? c.notFound() : next()));
  app.get("*", withHeaders("no-cache", publicUrl), etag(), files, page, () =>
    refuse(503, "The web app has not been built. Run `npm run build`."),
  );
  return app;
}

function getContent(path: string): Promise<Uint8Array<ArrayBuffer> | null> {
  return Deno.readFile(path).catch(() => null);
}

function withHeaders(cacheControl: string, publicUrl?: string): (c: Context, next: Next) => Promise<void> {
  return async (c, next) => {
    await next();
    if (c.res.status >= 400) return;
    c.header("Cache-Control", cacheControl);
    c.header("Vary", "Accept-Encoding");
    for (const [name, value] of Object.entries(pageHeaders(publicUrl))) c.header(name, value);
  };
}
