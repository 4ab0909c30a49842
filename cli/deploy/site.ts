import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pageHeaders } from "../../supabase/local/gateway/page-headers.ts";
import { PACKAGE_ROOT } from "../package-root.ts";
import type { Project } from "./project.ts";

/** The web app for a static host, with what the local gateway would do written as that host's rules. */
export function writeSite(folder: string, { url, publishableKey }: Project): void {
  rmSync(folder, { recursive: true, force: true });
  const filter = (file: string): boolean => !/\.(br|gz)$/.test(file);
  cpSync(join(PACKAGE_ROOT, "dist", "web"), folder, { recursive: true, filter });

  const headers = [
    "/*",
    ...Object.entries(pageHeaders(url)).map(([name, value]) => `  ${name}: ${value}`),
    "/config.json",
    "  Cache-Control: no-store",
  ];
  writeFileSync(join(folder, "_headers"), `${headers.join("\n")}\n`);
  writeFileSync(join(folder, "_redirects"), "/* /index.html 200\n");
  writeFileSync(join(folder, "config.json"), JSON.stringify({ supabaseUrl: url, publishableKey }));
}
