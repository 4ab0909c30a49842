import type { Context, TypedResponse } from "hono";
import type { JSONParsed } from "hono/utils/types";
import { z } from "zod";

const DEFAULT_LIMIT = 100;
const LARGEST_LIMIT = 1_000;

/** The query of every list. Extend it to add filters. */
export const pageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(LARGEST_LIMIT).default(DEFAULT_LIMIT),
  offset: z.coerce.number().int().min(0).max(2_000_000_000).default(0),
});

export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<Item> {
  total: number;
  items: Item[];
}

/** Reads the `{total, items}` that a paged SQL function returns. */
export function readPage<Item>(item: z.ZodType<Item>, answer: unknown): Page<Item> {
  return z.object({ total: z.number(), items: z.array(item) }).parse(answer);
}

/** For a list that is bounded, and so is read whole. */
export function slicePage<Item>(all: Item[], { limit, offset }: PageQuery): Page<Item> {
  return { total: all.length, items: all.slice(offset, offset + limit) };
}

/** The arguments of a paged SQL function. */
export function pageArguments({ limit, offset }: PageQuery): { p_limit: number; p_offset: number } {
  return { p_limit: limit, p_offset: offset };
}

/** Answers the items as an array, with their total and a link to the next page in the headers. */
export function answerPage<Item>(
  context: Context,
  { limit, offset }: PageQuery,
  { total, items }: Page<Item>,
): Response & TypedResponse<JSONParsed<Item[]>, 200, "json"> {
  context.header("X-Total-Count", String(total));
  if (offset + limit < total) {
    const { pathname, searchParams } = new URL(context.req.url);
    searchParams.set("limit", String(limit));
    searchParams.set("offset", String(offset + limit));
    // A function sees neither the public host nor this prefix, so the link is relative to the host.
    context.header("Link", `</functions/v1${pathname}?${searchParams}>; rel="next"`);
  }
  return context.json(items as never, 200);
}
