import type { IntrospectResult } from "@supabase/lite";

const TEXT_TYPE = /^(text|character|varchar|citext)(?!.*\[)/;
const COMPARISON = /^((?:not\.)?(?:eq|neq|gte?|lte?)\.)(.*)$/s;
const LIST = /^((?:not\.)?in\.)\((.+)\)$/s;
const LIST_ITEM = /"(?:\\.|[^"\\])*"|[^,]+/gs;

/**
 * Lite guesses a filter's type from its look, so `name=eq.1.50` deletes the row named `1.5`. It takes a
 * quoted value literally, so this quotes comparisons and lists on a table's own text columns. Filters inside
 * `or`, `and` or an embedded table are not covered: use ids, enums and dates there.
 */
export function quoteTextFilters(address: string, { columns }: IntrospectResult): string {
  const url = new URL(address);
  if (!url.search) return address;
  const table = url.pathname.slice("/rest/v1/".length);
  const textColumns = columns
    .filter((column) => column.table === table && column.schema === "public" && TEXT_TYPE.test(column.type))
    .map((column) => column.name);
  if (!textColumns.some((name) => url.searchParams.has(name))) return address;

  const filters = [...url.searchParams].map(([name, filter]) => [
    name,
    textColumns.includes(name) ? quote(filter) : filter,
  ]);
  url.search = new URLSearchParams(filters).toString();
  return url.href;
}

function quote(filter: string): string {
  return filter
    .replace(COMPARISON, '$1"$2"')
    .replace(
      LIST,
      (_list, operator: string, items: string) => `${operator}(${items.replace(LIST_ITEM, quoteItem)})`,
    );
}

function quoteItem(item: string): string {
  return item.startsWith('"') ? item : `"${item.replace(/["\\]/g, "\\$&")}"`;
}
