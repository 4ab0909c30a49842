import { AsyncLocalStorage } from "node:async_hooks";
import { CompiledQuery, type Kysely } from "kysely";
import type { Connection } from "./database.ts";

type Transaction = Kysely<unknown>;

interface Caller {
  auth?: { role?: string; uid?: string | null; jwt?: object | null };
}

interface RpcRequest {
  method: string;
  path: string;
  requestHeaders?: Record<string, string>;
}

/** Hosted Supabase's limit. PGlite ignores it. */
const STATEMENT_TIMEOUT = "8s";

const requestHeaders = new AsyncLocalStorage<Headers>();

/** PostgREST shows SQL the headers of every request; Lite does so only for a function call. */
export function withRequestHeaders<Result>(request: Request, serve: (request: Request) => Result): Result {
  return requestHeaders.run(request.headers, serve, request);
}

/**
 * Lite sets a request's role and claims with up to eleven statements, which cost more than most queries do.
 * These replacements of its private methods set the same values with two.
 */
export function setRequestContextAtOnce(connection: Connection): void {
  Object.assign(connection, { applyJwtSessionContext, applyRpcRequestGucs });
}

function applyJwtSessionContext(transaction: Transaction, { auth }: Caller): Promise<void> {
  const role = auth?.role || "anon";
  return setLocal(transaction, {
    role,
    statement_timeout: STATEMENT_TIMEOUT,
    "request.jwt.claim.role": role,
    "request.jwt.claim.sub": auth?.uid ?? "",
    "request.jwt.claims": JSON.stringify(auth?.jwt ?? { role }),
    "request.headers": JSON.stringify(Object.fromEntries(requestHeaders.getStore() ?? [])),
  });
}

function applyRpcRequestGucs(transaction: Transaction, request: RpcRequest): Promise<void> {
  return setLocal(transaction, {
    "request.method": request.method,
    "request.path": request.path,
    "request.headers": JSON.stringify(request.requestHeaders ?? {}),
  });
}

async function setLocal(transaction: Transaction, settings: Record<string, string>): Promise<void> {
  const calls = Object.keys(settings).map((name, index) => `set_config('${name}', $${index + 1}, true)`);
  await transaction.executeQuery(CompiledQuery.raw(`select ${calls.join(", ")}`, Object.values(settings)));
}
