import { FILE_ENDING } from "@domain/attachments/source.ts";

export interface Dropped {
  /** With the folders that it was dropped in. */
  path: string;
  file: File;
}

/** A kind that no model takes counts too, so that it is refused by name and not read as a table. */
export function isAttachment({ file }: Dropped): boolean {
  return FILE_ENDING.test(file.name) || file.type.startsWith("image/");
}

export function pickedFiles(files: FileList | null | undefined): Dropped[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Such as .DS_Store, and the ._ twin that macOS writes for each picture. */
export function withoutHidden(files: Dropped[]): Dropped[] {
  return files.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/.test(path));
}

async function filesUnder(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

/** Call it during the event, after which the browser empties the transfer. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Dropped[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return pickedFiles(files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}
