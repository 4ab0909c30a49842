// `assay deploy` from a checkout: installs and builds what is stale, and puts the Supabase CLI within reach.
import { delimiter, join } from "node:path";
import { ROOT } from "./lib/files.mjs";
import { ensureInstalled } from "./lib/install.mjs";
import { runTool } from "./lib/tool.mjs";

ensureInstalled();
if (!runTool(process.execPath, ["scripts/build.mjs"]).ok) process.exit(1);

process.env.PATH = [join(ROOT, "node_modules", ".bin"), process.env.PATH].join(delimiter);
process.argv.splice(2, 0, "deploy");
await import("../dist/cli/main.js");
