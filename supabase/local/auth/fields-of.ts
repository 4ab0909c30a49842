/** A JSON body's fields. Leaves the body unread, and a malformed one for Lite to refuse. */
export async function fieldsOf(message: Request | Response): Promise<Record<string, unknown>> {
  const body: unknown = await message
    .clone()
    .json()
    .catch(() => null);
  return typeof body === "object" ? { ...body } : {};
}
