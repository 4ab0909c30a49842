import type { PostgrestSingleResponse } from "@supabase/supabase-js";
import type { Page, PageQuery } from "../http/paging.ts";
import { unwrap } from "./unwrap.ts";

interface Ranged<Row> {
  range(from: number, to: number): PromiseLike<PostgrestSingleResponse<Row[]>>;
}

/** One page of an ordered query that was selected with `count: "exact"`. */
export async function tablePage<Row, Item>(
  query: () => Ranged<Row>,
  { limit, offset }: PageQuery,
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const answer = await query().range(offset, offset + limit - 1);
  // The Data API refuses a range past the end, and then gives no count.
  if (answer.status === 416) return { total: (await query().range(0, 0)).count ?? 0, items: [] };
  return { items: unwrap(answer).map(toItem), total: answer.count ?? 0 };
}
