import type { Table } from "./table.ts";

const SAMPLE_ROWS = 200;
const SENTENCE_WORDS = 5;
/** A number, amount, date, time, e-mail address or link. */
const VALUE_SHAPES = [/^[+-]?\p{Sc}?\d[\d.,:/ -]*[%\p{Sc}]?$/u, /^\S+@\S+\.\w+$/, /^https?:\/\//];
const HEADER_WORD =
  /(^|[^a-z])(id|name|text|label|input|output|question|answer|prompt|expected|category|message|description|type)s?($|[^a-z])/i;

function wordCount(text: string): number {
  return text.trim().split(/\s+/).length;
}

function startsInCapital(text: string): boolean {
  return /^\s*\p{Lu}/u.test(text);
}

/** Several words, about as many as most values have, and written as they are. */
function readsLikeItsValues(name: string, values: string[]): boolean {
  const words = wordCount(name);
  const alike = values.filter(
    (value) =>
      wordCount(value) > words / 2 &&
      (wordCount(value) < words * 2 || words >= SENTENCE_WORDS) &&
      startsInCapital(value) === startsInCapital(name),
  );
  return words > 1 && alike.length > values.length / 2;
}

/** No rule can tell for certain, so this only decides whether to warn. */
export function headerLooksLikeData({ columns, rows }: Table): boolean {
  const body = rows.slice(0, SAMPLE_ROWS).filter((row) => row.some((cell, index) => cell !== columns[index]));
  const hasHeaderWord = columns.some((name) => wordCount(name) <= 3 && HEADER_WORD.test(name));
  return columns.some((name, index) => {
    const values = body.map((row) => row[index]?.trim() ?? "").filter(Boolean);
    const shape = VALUE_SHAPES.find((pattern) => pattern.test(name));
    if (shape) return values.length > 0 && values.every((value) => shape.test(value));
    return !hasHeaderWord && (values.includes(name) || readsLikeItsValues(name, values));
  });
}
