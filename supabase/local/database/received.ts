/** Reads the whole body first, so that a slow upload cannot hold the database. */
export async function received(request: Request): Promise<RequestInit> {
  const body = request.body ? await request.arrayBuffer() : null;
  return { method: request.method, headers: request.headers, body: body?.byteLength ? body : null };
}
