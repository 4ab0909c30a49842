/** Lite hands on the drivers' formats. These make them PostgREST's. */

export const JSON_TYPE = 114;
export const TIMESTAMPTZ = 1184;
export const NUMERIC = 1700;
export const JSONB = 3802;

/** `2030-01-02 03:04:05.678901+00` becomes ISO 8601, with its microseconds. */
export function parseTimestamp(text: string): string {
  return text.replace(" ", "T").replace(/(:\d\d(?:\.\d+)?[+-]\d\d)$/, "$1:00");
}

export function parseNumeric(text: string): number | string {
  const value = Number(text);
  return Number.isFinite(value) ? value : text;
}

/** Lite has already serialised some arguments; a second pass would turn an array into a string. */
export function serializeJson(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}
