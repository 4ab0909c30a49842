/** PostgREST answers a value out of bounds with 400 and its code. Lite's 500 would have a client try again for ever. */
export async function nameCheckViolation(response: Response): Promise<Response> {
  if (response.status !== 500) return response;
  const { message = "" } = (await response
    .clone()
    .json()
    .catch(() => ({}))) as { message?: string };
  const [violation] = /new row for relation .* violates check constraint .*/.exec(message) ?? [];
  if (!violation) return response;
  const headers = new Headers(response.headers);
  headers.delete("content-length");
  return Response.json(
    { code: "23514", message: violation, details: null, hint: null },
    { status: 400, headers },
  );
}
