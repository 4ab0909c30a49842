import { join } from "node:path";
import { type Context, Hono, type Next } from "hono";
import { etag } from "hono/etag";
import { serveStatic } from "hono/serve-static";
import { refuse } from "./refuse.ts";

/** Supabase's other services and Lite's own routes: their clients must get a 404, not the page. */
const SERVICE_PATH = /^\/(_system|\w+\/v1)(\/|$)/;

/** The built web app. The build puts a Brotli and a gzip copy beside each text file. */
export function createWebApp(root: string): Hono {
  const options = { root, join, getContent, precompressed: true };
  const files = serveStatic(options);
  const page = serveStatic({ ...options, path: "index.html" });
  const app = new Hono();
  // An asset's name holds a hash of its content.
  app.get("/assets/*", cacheAs("public, max-age=31536000, immutable"), files, (c) => c.notFound());
  app.get("*", async (c, next) => (SERVICE_PATH.test(c.req.path) ? c.notFound() : next()));
  app.get("*", cacheAs("no-cache"), etag(), files, page, () =>
    refuse(503, "The web app has not been built. Run `npm run build`."),
  );
  return app;
}

function getContent(path: string): Promise<Uint8Array<ArrayBuffer> | null> {
  return Deno.readFile(path).catch(() => null);
}

function cacheAs(cacheControl: string): (c: Context, next: Next) => Promise<void> {
  return async (c, next) => {
    await next();
    if (c.res.status >= 400) return;
    c.header("Cache-Control", cacheControl);
    c.header("Vary", "Accept-Encoding");
    c.header("X-Content-Type-Options", "nosniff");
    c.header("X-Frame-Options", "DENY");
    c.header("Referrer-Policy", "same-origin");
  };
}
