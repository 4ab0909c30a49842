import { buildServer } from "./lib/build-server.mjs";
import { buildWeb } from "./lib/build-web.mjs";

const BUILDS = { server: buildServer, web: buildWeb };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BUILDS);

try {
  for (const name of names) {
    if (!Object.hasOwn(BUILDS, name))
      throw new Error(`There is no build called "${name}". Use server or web.`);
    await BUILDS[name]();
  }
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
