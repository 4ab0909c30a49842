import { AsyncLocalStorage } from "node:async_hooks";
import { CompiledQuery, type Kysely } from "kysely";
import { Crowding } from "./crowding.ts";
import type { Database } from "./database.ts";

interface Caller {
  auth?: { role?: string; uid?: string | null; jwt?: object | null };
}

/** Hosted Supabase's limit. PGlite ignores it. */
const STATEMENT_TIMEOUT = "8s";

const OWN_TIMEOUTS = `
  select '/rpc/' || proname as path, split_part(setting, '=', 2) as timeout from pg_proc, unnest(proconfig) setting
  where pronamespace = 'public'::regnamespace and setting like 'statement_timeout=%'`;

/** PostgREST applies a routine's own limit before the statement begins. Postgres alone would do so too late. */
const timeouts = new Map<unknown, unknown>();
let crowding: Crowding | undefined;
const currentRequest = new AsyncLocalStorage<Request>();

/** PostgREST shows SQL every request's method, path and headers; Lite does so only for a function call. */
export function withRequest<Result>(request: Request, serve: (request: Request) => Result): Result {
  return currentRequest.run(request, serve, request);
}

/**
 * Lite sets a request's role and claims with up to eleven statements, which cost more than most queries do.
 * These replacements of its private methods set the same values with one.
 */
export async function setRequestContextAtOnce(
  { connection, query, exclusive }: Database,
  hasOneUser = false,
): Promise<void> {
  if (!hasOneUser) crowding = new Crowding();
  for (const { path, timeout } of await exclusive(() => query(OWN_TIMEOUTS))) timeouts.set(path, timeout);
  Object.assign(connection, { applyJwtSessionContext, applyRpcRequestGucs: () => Promise.resolve() });
}

async function applyJwtSessionContext(transaction: Kysely<unknown>, { auth }: Caller): Promise<void> {
  const role = auth?.role || "anon";
  const request = currentRequest.getStore();
  const path = request ? new URL(request.url).pathname.replace("/rest/v1", "") : "";
  if (role === "authenticated") crowding?.noteUser();
  const settings = {
    role,
    statement_timeout: timeouts.get(path) ?? STATEMENT_TIMEOUT,
    "assay.crowded": String(crowding?.isCrowded ?? false),
    "request.jwt.claim.role": role,
    "request.jwt.claim.sub": auth?.uid ?? "",
    "request.jwt.claims": JSON.stringify(auth?.jwt ?? { role }),
    "request.method": request?.method ?? "",
    "request.path": path,
    "request.headers": JSON.stringify(Object.fromEntries(request?.headers ?? [])),
  };
  const calls = Object.keys(settings).map((name, index) => `set_config('${name}', $${index + 1}, true)`);
  await transaction.executeQuery(CompiledQuery.raw(`select ${calls.join(", ")}`, Object.values(settings)));
}
