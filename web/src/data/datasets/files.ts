import type { StoredFile } from "@contract/datasets/stored-file.ts";
import { sizeProblem } from "@domain/attachments/file-facts.ts";
import { callApi, requestFunction } from "../api.ts";
import { RequestError } from "../request-error.ts";

export function uploadFile(file: File): Promise<StoredFile> {
  const problem = sizeProblem(file.name, file.size);
  if (problem) return Promise.reject(new RequestError(problem, 413));
  return callApi<StoredFile>("POST", `/files?filename=${encodeURIComponent(file.name)}`, file);
}

/** With a page, which counts from 1, the answer is a picture even of a PDF. */
export async function fetchFile(hash: string, page?: number): Promise<{ blob: Blob; pages: number }> {
  const response = await requestFunction("GET", `api/files/${hash}/content${page ? `?page=${page}` : ""}`);
  return { blob: await response.blob(), pages: Number(response.headers.get("X-Total-Count")) };
}

/** An export of the API, as a ZIP with the images and PDFs that its rows hold. */
export async function exportWithFiles(path: string, query: Record<string, string> = {}): Promise<Blob> {
  const search = new URLSearchParams({ ...query, files: "true" });
  return (await requestFunction("GET", `api${path}/export?${search}`)).blob();
}
