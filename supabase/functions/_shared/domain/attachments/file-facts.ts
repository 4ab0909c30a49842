import { z } from "zod";
import { LIMITS } from "../limits.ts";
import type { ModelRules } from "../models/model.ts";
import type { FileType } from "../prompts/variable.ts";

export const PDF = "application/pdf";
export const MEDIA_TYPES = ["image/png", "image/jpeg", "image/webp", "image/gif", PDF] as const;

/** Found from a file's content, never from its name. A PDF's size is that of its first page, as it is drawn. */
export const fileFactsSchema = z.object({
  type: z.enum(MEDIA_TYPES),
  bytes: z.number(),
  width: z.number(),
  height: z.number(),
  /** 1 for an image. */
  pages: z.number(),
  /** Of the text in a PDF. */
  text_bytes: z.number(),
});
export type FileFacts = z.infer<typeof fileFactsSchema>;

/** A file in one message, with the type of the variable that put it there. */
export interface UsedFile {
  name: string;
  as: FileType;
  facts: FileFacts;
}

export function inMegabytes(bytes: number): string {
  return `${Number((bytes / 2 ** 20).toFixed(1))} MB`;
}

export function sizeProblem(name: string, bytes: number): string | undefined {
  if (bytes === 0) return `${name} is empty.`;
  return bytes > LIMITS.attachmentBytes
    ? `${name} is over the limit of ${inMegabytes(LIMITS.attachmentBytes)} for a file.`
    : undefined;
}

export function sumOf(files: UsedFile[], fact: "bytes" | "pages" | "text_bytes"): number {
  return files.reduce((sum, { facts }) => sum + facts[fact], 0);
}

/** Why no model can be sent these in one call. */
export function filesProblem(files: UsedFile[]): string | undefined {
  const misplaced = files.find(({ as, facts }) => as === "image" && facts.type === PDF);
  if (misplaced)
    return `${misplaced.name} is a PDF, in the place of an image. Give its variable the type file.`;
  if (files.length > LIMITS.callAttachments)
    return `This call has ${files.length} files; the limit is ${LIMITS.callAttachments}.`;
  if (sumOf(files, "pages") > LIMITS.attachmentPages)
    return `The files of this call have ${sumOf(files, "pages")} pages; the limit is ${LIMITS.attachmentPages}.`;
  return sumOf(files, "bytes") > LIMITS.callAttachmentBytes
    ? `The files of this call take ${inMegabytes(sumOf(files, "bytes"))}; the limit is ${inMegabytes(LIMITS.callAttachmentBytes)}.`
    : undefined;
}

/** Why this model cannot be sent these. */
export function sightProblem(model: string, rules: ModelRules, files: UsedFile[]): string | undefined {
  if (files.length === 0) return undefined;
  if (rules.takes_images === false) return `${model} cannot see images or PDFs. Choose a model that can.`;
  const pictures = sumOf(files, "pages");
  const most = rules.max_images ?? Infinity;
  return pictures > most
    ? `${model} takes ${most} pictures in one call, and these files make ${pictures}.`
    : undefined;
}
