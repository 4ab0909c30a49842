import type { Json } from "../domain/database.types.ts";

/** The generated `Json` type rejects interfaces and `unknown` fields, though they serialise well. */
export function asJson(value: object): Json {
  return value as Json;
}
