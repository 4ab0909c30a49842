/** A refusal in the shape of Supabase Auth's, which supabase-js turns into an AuthError. */
export function authError(status: number, code: string, message: string, headers?: HeadersInit): Response {
  return Response.json({ code: status, error_code: code, msg: message }, { status, headers });
}
