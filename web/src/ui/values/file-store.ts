import { createContext } from "react";

export interface FileAccess {
  fetch: (hash: string, page?: number) => Promise<{ blob: Blob; pages: number }>;
  upload: (file: File) => Promise<{ ref: string }>;
}

/** Null on a page that has no signed-in user, where a stored file shows only its name. */
export const FileStore = createContext<FileAccess | null>(null);
