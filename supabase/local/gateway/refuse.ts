/** supabase-js reads an error's `message`, and clients of the API its `detail`. */
export function refuse(status: number, message: string): Response {
  return Response.json({ message, detail: message }, { status });
}
