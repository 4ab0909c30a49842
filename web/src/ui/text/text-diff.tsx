import { clsx } from "clsx";
import { diffWordsWithSpace } from "diff";
import { useMemo, type ReactNode } from "react";
import styles from "./text-diff.module.css";

/** Comparing two long, unrelated texts takes quadratic time. Past this many edits, all is shown as replaced. */
const MOST_EDITS = 2000;
const FEW_PIECES = 8;

interface Piece {
  value: string;
  added?: boolean;
  removed?: boolean;
}

/** Two texts that were written apart still share spaces and small words, and a diff around those cannot be read. */
function isConfetti(pieces: Piece[], length: number): boolean {
  const shared = pieces.filter(({ added, removed }) => !added && !removed);
  return shared.length > FEW_PIECES && shared.reduce((sum, { value }) => sum + value.length, 0) < length / 3;
}

function compare(before: string, after: string): Piece[] {
  const pieces = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (pieces && !isConfetti(pieces, Math.max(before.length, after.length))) return pieces;
  return [{ value: before, removed: true }, { value: "\n\n" }, { value: after, added: true }];
}

/** Word by word: what only `before` has is struck out, and what only `after` has is underlined. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const pieces = useMemo(() => compare(before, after), [before, after]);
  return (
    <div className={clsx(styles.diff, "mono")}>
      {pieces.map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        return removed ? <del key={index}>{value}</del> : value;
      })}
    </div>
  );
}
