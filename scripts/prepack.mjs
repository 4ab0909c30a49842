// A checkout keeps earlier builds' assets for open tabs. A tarball must not, so `prepare` builds afresh after this.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./lib/files.mjs";

rmSync(join(ROOT, "dist", "web"), { recursive: true, force: true });
