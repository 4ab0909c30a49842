import type { Database } from "@domain/database.types.ts";

type Tables = Database["public"]["Tables"];

export type Row<Table extends keyof Tables> = Tables[Table]["Row"];

const MOST_ROWS_IN_AN_ANSWER = 1000;

/** The Data API cuts long answers without saying so, so a whole list is read in pages. */
export async function readAll<Item>(
  readRange: (from: number, to: number) => Promise<Item[]>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (;;) {
    const page = await readRange(items.length, items.length + MOST_ROWS_IN_AN_ANSWER - 1);
    items.push(...page);
    if (page.length < MOST_ROWS_IN_AN_ANSWER) return items;
  }
}

/** An address that holds anything else names nothing, and is not worth a request. */
export function isId(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}
