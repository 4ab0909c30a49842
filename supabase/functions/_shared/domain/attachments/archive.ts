import { Zip, ZipPassThrough } from "fflate";
import type { Cell } from "../files/table.ts";
import { readReference, REFERENCES } from "./source.ts";

export interface Archive {
  /** Of the table's file in the archive. */
  name: string;
  pages: AsyncIterable<Cell[][]>;
  write: (pages: AsyncIterable<Cell[][]>) => AsyncIterable<Uint8Array>;
  /** Undefined for one that is gone. */
  readFile: (hash: string) => Promise<{ content: Uint8Array } | undefined>;
}

/** Gives each file a path. Of different files with one name, the later ones get a folder of their own. */
class Paths {
  /** By the path in lower case, because some systems see no difference. */
  readonly #files = new Map<string, { path: string; hash: string }>();

  get all(): Array<{ path: string; hash: string }> {
    return [...this.#files.values()];
  }

  of(reference: string): string {
    const { hash, name = "" } = readReference(reference) ?? {};
    if (!hash) return reference;
    const plain = `files/${name}`;
    const isFree = (this.#files.get(plain.toLowerCase())?.hash ?? hash) === hash;
    const path = isFree ? plain : `files/${hash.slice(0, 16)}/${name}`;
    const file = this.#files.get(path.toLowerCase()) ?? { path, hash };
    this.#files.set(path.toLowerCase(), file);
    return file.path;
  }
}

async function* withPaths(pages: Archive["pages"], paths: Paths): Archive["pages"] {
  const change = (cell: Cell): Cell =>
    typeof cell === "string" ? cell.replace(REFERENCES, (found) => paths.of(found)) : cell;
  for await (const page of pages) yield page.map((row) => row.map(change));
}

/** A ZIP of a table and its files, in pieces. Its cells hold the files' paths, as an evaluation file's do. */
export async function* zipWithFiles({
  name,
  pages,
  write,
  readFile,
}: Archive): AsyncGenerator<Uint8Array, void> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    ready.push(piece);
  });
  async function* entry(
    path: string,
    pieces: AsyncIterable<Uint8Array> | Uint8Array[],
  ): AsyncGenerator<Uint8Array> {
    // Pictures and PDFs are compressed already.
    const file = new ZipPassThrough(path);
    zip.add(file);
    for await (const piece of pieces) {
      file.push(piece);
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }

  const paths = new Paths();
  yield* entry(name, write(withPaths(pages, paths)));
  for (const { path, hash } of paths.all) {
    const file = await readFile(hash);
    if (file) yield* entry(path, [file.content]);
  }
  zip.end();
  yield* ready;
}
