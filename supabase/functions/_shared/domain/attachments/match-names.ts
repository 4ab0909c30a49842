import { readReference } from "./source.ts";

export interface Matches {
  /** For each cell that names one of the files, that file's path. */
  paths: Map<string, string>;
  /** Cells that name none. */
  missing: string[];
  /** Cells that could mean several, such as 1.png where two folders each have one. */
  ambiguous: string[];
}

/** Its pieces, last first. Case and the form of accents differ between the systems that saved a sheet and a folder. */
function piecesOf(path: string): string[] {
  return path.trim().normalize().toLowerCase().split(/[/\\]/).reverse();
}

function sharedPieces(one: string[], other: string[]): number {
  const differing = one.findIndex((piece, index) => piece !== other[index]);
  return differing === -1 ? one.length : differing;
}

/** A cell means the file with its name. Of namesakes, it means the one whose folders agree furthest. */
export function matchNames(cells: string[], paths: string[]): Matches {
  const byName = new Map<string, string[]>();
  for (const path of paths) {
    const [name = ""] = piecesOf(path);
    byName.set(name, [...(byName.get(name) ?? []), path]);
  }
  const matches: Matches = { paths: new Map(), missing: [], ambiguous: [] };
  // A cell that has its file keeps it: another of the same name may be another picture.
  for (const cell of cells.filter((text) => !readReference(text))) {
    const pieces = piecesOf(cell);
    const [first, second] = (byName.get(pieces[0] ?? "") ?? [])
      .map((path) => ({ path, shared: sharedPieces(pieces, piecesOf(path)) }))
      .sort((a, b) => b.shared - a.shared);
    if (!first) matches.missing.push(cell);
    else if (first.shared === second?.shared) matches.ambiguous.push(cell);
    else matches.paths.set(cell, first.path);
  }
  return matches;
}
