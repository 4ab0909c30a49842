/** A name that every file system takes. */
export function fileName(title: string, extension: string): string {
  return `${title.replace(/[\\/:*?"<>|\p{Cc}]+/gu, "-").trim() || "table"}.${extension}`;
}
