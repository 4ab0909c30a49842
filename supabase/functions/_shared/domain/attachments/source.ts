import { tryParseJson } from "../exact-json.ts";
import { cleanText, truncate } from "../text.ts";

// A cell holds a file as its source: a data URL, or a reference to a stored file. `private.file_hashes` finds references in SQL.

export const REFERENCES = /assay-file:([0-9a-f]{64})(?:\/([\w.%~!*'()-]+))?/g;
const WHOLE_REFERENCE = new RegExp(`^${REFERENCES.source}$`);
const DATA_URL = /^data:([\w/+.-]{0,100})(?:;[\w=.%+-]{1,200}){0,3};base64,/;
const LONGEST_NAME = 120;

export const FILE_ENDING = /\.(png|jpe?g|webp|gif|pdf)$/i;

export interface Reference {
  hash: string;
  name: string;
}

/** The last piece of a path, and nothing that could lead out of a folder. */
export function plainName(path: string): string {
  const name = cleanText(path.split(/[/\\]/).at(-1) ?? "").replace(/[\p{Cc}:*?"<>|]/gu, "_");
  const ending = FILE_ENDING.exec(name)?.[0] ?? "";
  const stem = truncate(name.slice(0, name.length - ending.length).replace(/^\.+/, ""), LONGEST_NAME);
  return (stem || "file") + ending;
}

/** The name is in the reference, because two rows may call one file by different names. */
export function referenceTo(hash: string, path: string): string {
  return `assay-file:${hash}/${encodeURIComponent(plainName(path))}`;
}

export function readReference(source: string): Reference | undefined {
  const [, hash, name = ""] = WHOLE_REFERENCE.exec(source) ?? [];
  if (hash === undefined) return undefined;
  try {
    return { hash, name: plainName(decodeURIComponent(name)) };
  } catch {
    return undefined;
  }
}

/** The type is only what the URL claims. */
export function readDataUrl(source: string): { type: string; base64: string } | undefined {
  const [head, type = ""] = DATA_URL.exec(source) ?? [];
  return head === undefined ? undefined : { type, base64: source.slice(head.length) };
}

export function isSource(text: string): boolean {
  return DATA_URL.test(text) || readReference(text) !== undefined;
}

/** A cell is one source, or a JSON list of them. Undefined for any other text. */
export function sourcesIn(cell: string): string[] | undefined {
  const text = cell.trim();
  if (isSource(text)) return [text];
  const list = /^\[\s*("data:|"assay-file:|\])/.test(text) ? tryParseJson(text) : undefined;
  const isList = Array.isArray(list) && list.every((item) => typeof item === "string" && isSource(item));
  return isList ? (list as string[]) : undefined;
}

export function nameOf(source: string): string {
  return readReference(source)?.name ?? (readDataUrl(source)?.type === "application/pdf" ? "PDF" : "image");
}

/** What stands for a file in a text. */
export function markOf(source: string): string {
  return `[${nameOf(source)}]`;
}

/** For a text that a model reads as text, or whose size stands for its tokens. */
export function withoutFileData(text: string): string {
  return text.replace(/data:[\w\\/+.;=%-]{0,300};base64,(?:[\w+/=-]+|\\\/)+/g, markOf);
}
