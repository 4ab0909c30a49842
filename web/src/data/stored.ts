import type { z } from "zod";

/** Undefined when nothing is stored under the name, or something of another shape. */
export function readStored<Value>(
  storage: Storage,
  name: string,
  schema: z.ZodType<Value>,
): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(storage.getItem(`assay.${name}`) ?? "")).data;
  } catch {
    return undefined;
  }
}

export function writeStored(storage: Storage, name: string, value: unknown): void {
  try {
    storage.setItem(`assay.${name}`, JSON.stringify(value));
  } catch {
    // A full storage costs only the memory of the value, which the page still holds.
  }
}
