import { AsyncLocalStorage } from "node:async_hooks";
import { Socket } from "node:net";
import { relative } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { ANSWERS_FD, type Callee, type CodeAnswer, type CodeRequest, REQUESTS_FD } from "./messages.ts";

type Callable = (...args: unknown[]) => unknown;

interface Call {
  /** Set until the call has been answered. */
  fail?: (error: unknown) => void;
}

const answers = new Socket({ fd: ANSWERS_FD, readable: false });
const calls = new AsyncLocalStorage<Call>();
let isBusy = false;
let typescript: Promise<unknown> | undefined;

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const frames = [...(error.stack ?? "").matchAll(/((?:file:\/\/)?(?:\/|\w:\\)[^()\n]*?):(\d+)/g)].map(
    ([, path = "", line]) =>
      `${relative(".", path.startsWith("file:") ? fileURLToPath(path) : path)}:${String(line)}`,
  );
  const place = frames.find((frame) => !/^\.\.|node_modules/.test(frame));
  return `${error.name}: ${error.message}${place ? ` (${place})` : ""}`;
}

/** One line is an expression, which may follow declarations. Several are a function's body. */
function compileAssertion(source: string): Callable {
  const code = source.trimEnd();
  const [, declarations = "", expression = code] = /^\s*((?:const|let|var)\s.*;)([^;]+);*$/.exec(code) ?? [];
  return compileFunction(code.includes("\n") ? code : `${declarations} return ${expression}`, [
    "output",
    "context",
  ]) as Callable;
}

async function find(callee: Callee): Promise<Callable> {
  if ("source" in callee) return compileAssertion(callee.source);
  if (/\.[cm]?tsx?$/.test(callee.file))
    await (typescript ??= Promise.all([import("tsx/esm/api"), import("tsx/cjs/api")]).then((loaders) =>
      loaders.map(({ register }) => register()),
    ));
  const exported = (await import(pathToFileURL(callee.file).href)) as Record<string, unknown>;
  // CommonJS exports are under `default`.
  const found = [
    exported[callee.name],
    (exported.default as typeof exported | undefined)?.[callee.name],
  ].find((one) => typeof one === "function");
  if (!found) throw new Error(`The file exports no function "${callee.name}".`);
  return found as Callable;
}

function exactly(_key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`It returned ${value}.`);
  return typeof value === "bigint" ? String(value) : value;
}

async function answer({ callee, args }: CodeRequest): Promise<string> {
  const call: Call = {};
  try {
    const value = await new Promise((resolve, reject) => {
      call.fail = reject;
      calls.run(
        call,
        () =>
          void find(callee)
            .then((found) => args && found(...args))
            .then(resolve, reject),
      );
    });
    return JSON.stringify({ value } satisfies CodeAnswer, exactly);
  } catch (error) {
    return JSON.stringify({ thrown: describe(error) } satisfies CodeAnswer);
  } finally {
    call.fail = undefined;
  }
}

// A timer or a promise that an earlier row left behind must not fail the row that is running now.
for (const event of ["uncaughtException", "unhandledRejection"])
  process.on(event, (error: unknown) => (calls.getStore()?.fail ?? console.error)(error));

createInterface({ input: new Socket({ fd: REQUESTS_FD, writable: false }) })
  .on("line", (line) => {
    isBusy = true;
    void answer(JSON.parse(line) as CodeRequest).then((json) => {
      isBusy = false;
      answers.write(`${json}\n`);
    });
  })
  .on("close", () => {
    // The command has gone, perhaps killed, and nobody else would end what a call has started.
    if (isBusy && process.platform !== "win32") process.kill(0, "SIGKILL");
    process.exit();
  });
