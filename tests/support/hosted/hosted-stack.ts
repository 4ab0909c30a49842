import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, request as send } from "node:http";
import { join } from "node:path";
import { functionsEnv } from "../../../cli/start/functions-env.ts";
import { bundle, FOR_FUNCTIONS } from "../../../scripts/lib/build-server.mjs";
import { ROOT, writeAtomically } from "../../../scripts/lib/files.mjs";
import { FUNCTIONS, HOSTED_DEFAULTS } from "../lone-function.ts";
import { ownFunctionsPid } from "../memory.ts";
import { readDataFile, startStack } from "../stack.ts";
import { signUpUser } from "../user.ts";
import { Isolate } from "./isolate.ts";

const SCHEDULE_MS = 1000;

/** Stricter than hosted Supabase, which lets a routine ask for more than 8 s. */
const NO_LONGER_STATEMENTS = `do $$ declare routine regprocedure; begin
  for routine in select oid from pg_proc where pronamespace = 'public'::regnamespace and prokind = 'f' loop
    execute format('alter function %s reset statement_timeout', routine);
  end loop;
end $$`;

/** Each function by itself, as it is deployed. Beside the packages, since one of them is not bundled. */
async function bundleFunctions() {
  const outdir = join(ROOT, "node_modules", ".cache", `assay-hosted-${process.pid}`);
  for (const name of FUNCTIONS) {
    const entryPoints = { [name]: `supabase/functions/${name}/index.ts` };
    const files = await bundle({
      outdir,
      entryPoints,
      ...FOR_FUNCTIONS,
    });
    for (const { path, text } of files) writeAtomically(path, text);
  }
  return outdir;
}

function relay(request, response, url) {
  return new Promise((resolve, reject) => {
    const { method, headers } = request;
    const sent = send(url, { method, headers }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers);
      answer.on("error", reject).on("end", resolve).pipe(response);
    });
    request.pipe(sent.on("error", reject));
  });
}

/**
 * A stack on PostgreSQL under hosted Supabase's limits: 8 s a statement, 1,000 rows an answer, and for each isolate
 * 2 s of CPU and 256 MB. A request whose isolate is killed gets a 546. `isolates` holds all that have run.
 */
export async function startHostedStack({ env = {}, limits = undefined } = {}) {
  const [stack, folder] = await Promise.all([startStack({ database: "postgres", env }), bundleFunctions()]);
  await stack.sql(NO_LONGER_STATEMENTS);
  await stack.restart();
  const secrets = await readDataFile(stack.dataDir, "secrets.json");
  const own = ownFunctionsPid(stack);
  process.kill(own, "SIGSTOP");
  const isolates = [];

  function isolateFor(name) {
    const open = isolates.findLast((isolate) => isolate.name === name && isolate.takesRequests);
    if (open) return open;
    const settings = functionsEnv(
      { ...HOSTED_DEFAULTS, ...env },
      secrets,
      { supabaseUrl: stack.url, siteUrl: url },
      false,
    );
    // Only the way to the worker leads through this server.
    settings.ASSAY_WORKER_URL = `${url}/functions/v1/worker`;
    isolates.push(Object.assign(new Isolate(join(folder, `${name}.js`), settings, limits), { name }));
    return isolates.at(-1);
  }

  async function serve(request, response) {
    const [, path, name] = /^\/functions\/v1(\/(\w+).*)/.exec(request.url) ?? [];
    if (!name) return relay(request, response, stack.url + request.url);
    const isolate = isolateFor(name);
    isolate.requests += 1;
    await isolate.url
      .then((address) => relay(request, response, address + path))
      .finally(() => (isolate.requests -= 1));
  }

  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    serve(request, response).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(546).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  const headers = { authorization: `Bearer ${secrets.workerSecret}` };
  async function wakeIfNeeded() {
    const running = await stack.sql("select from runs where status = 'in_progress' limit 1");
    if (running.length > 0) await fetch(`${url}/functions/v1/worker`, { method: "POST", headers });
  }
  const schedule = setInterval(() => void wakeIfNeeded().catch(() => undefined), SCHEDULE_MS);

  return {
    ...stack,
    url,
    isolates,
    signUp: (email) => signUpUser(url, stack.publishableKey, email),
    async stop() {
      clearInterval(schedule);
      server.close().closeAllConnections();
      await Promise.all(isolates.map((isolate) => isolate.kill()));
      process.kill(own, "SIGCONT");
      await stack.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
