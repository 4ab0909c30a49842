import { fileURLToPath } from "node:url";

/** The checkout or the installed package. This code runs bundled, as `dist/cli/main.js`. */
export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));
