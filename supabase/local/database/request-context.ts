import { AsyncLocalStorage } from "node:async_hooks";
import { CompiledQuery, type Kysely } from "kysely";
import type { Connection } from "./database.ts";

interface Caller {
  auth?: { role?: string; uid?: string | null; jwt?: object | null };
}

/** Hosted Supabase's limit. PGlite ignores it. */
const STATEMENT_TIMEOUT = "8s";

const currentRequest = new AsyncLocalStorage<Request>();

/** PostgREST shows SQL every request's method, path and headers; Lite does so only for a function call. */
export function withRequest<Result>(request: Request, serve: (request: Request) => Result): Result {
  return currentRequest.run(request, serve, request);
}

/**
 * Lite sets a request's role and claims with up to eleven statements, which cost more than most queries do.
 * These replacements of its private methods set the same values with one.
 */
export function setRequestContextAtOnce(connection: Connection): void {
  Object.assign(connection, { applyJwtSessionContext, applyRpcRequestGucs: () => Promise.resolve() });
}

async function applyJwtSessionContext(transaction: Kysely<unknown>, { auth }: Caller): Promise<void> {
  const role = auth?.role || "anon";
  const request = currentRequest.getStore();
  const settings = {
    role,
    statement_timeout: STATEMENT_TIMEOUT,
    "request.jwt.claim.role": role,
    "request.jwt.claim.sub": auth?.uid ?? "",
    "request.jwt.claims": JSON.stringify(auth?.jwt ?? { role }),
    "request.method": request?.method ?? "",
    "request.path": request ? new URL(request.url).pathname.replace("/rest/v1", "") : "",
    "request.headers": JSON.stringify(Object.fromEntries(request?.headers ?? [])),
  };
  const calls = Object.keys(settings).map((name, index) => `set_config('${name}', $${index + 1}, true)`);
  await transaction.executeQuery(CompiledQuery.raw(`select ${calls.join(", ")}`, Object.values(settings)));
}
