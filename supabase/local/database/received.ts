import { HTTPException } from "hono/http-exception";

/** Reads the whole body first, so that a slow upload cannot hold the database. */
export async function received(request: Request): Promise<RequestInit> {
  const body = request.body ? await request.arrayBuffer().catch(refuseCutShort) : null;
  return { method: request.method, headers: request.headers, body: body?.byteLength ? body : null };
}

// The caller has gone, as the functions do when Assay stops. That is no fault to log.
function refuseCutShort(cause: unknown): never {
  throw new HTTPException(400, { message: "The request's body was cut short.", cause });
}
