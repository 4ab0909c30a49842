import { formatCount } from "@domain/format.ts";

/** "1 sample", "1,200 samples". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
