import { sourcesIn } from "../attachments/source.ts";
import { isJsonObject, stringifyJson, tryParseJson } from "../exact-json.ts";
import { isFileType, type Variable } from "../prompts/variable.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Why a text is not of this type, if it is not. An empty cell is of every type. */
export function typeProblem(type: Variable["type"], text: string): string | undefined {
  const value = text.trim();
  if (value === "" || type === "string") return undefined;
  if (isFileType(type)) return sourcesIn(value) ? undefined : "Attach a file";
  if (type === "number") return NUMBER.test(value) ? undefined : "Enter a number";
  if (type === "boolean") return /^(true|false)$/i.test(value) ? undefined : "Choose True or False";
  const json = tryParseJson(value);
  if (type === "array") return Array.isArray(json) ? undefined : "Enter a JSON array";
  return isJsonObject(json) ? undefined : "Enter a JSON object";
}

/** Samples hold text, so any other value is stored as its JSON, and nothing as an empty cell. */
export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : stringifyJson(value);
}
