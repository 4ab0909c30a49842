import type { Optimization } from "@contract/assistant/optimization.ts";
import { Button, Tag } from "antd";
import { type ReactNode, useState } from "react";
import { Score } from "@/ui/figures/score.tsx";
import { describePrompt } from "@/ui/prompts/prompt-text.ts";
import { TextDiff } from "@/ui/text/text-diff.tsx";
import styles from "./optimizer.module.css";

type Candidate = Optimization["candidates"][number];

const STATUSES = {
  trying: "Being tried",
  rejected: "No better",
  behind: "Fell behind",
  invalid: "Not usable",
};
/** Deeper generations line up, so that a long line of descent still fits. */
const DEEPEST = 8;

function nameOf({ id, parent }: Candidate): string {
  return parent === null ? "Original" : `Candidate ${id}`;
}

function descendants(all: Candidate[], parent: string | null, depth: number): Array<[Candidate, number]> {
  return all
    .filter((candidate) => candidate.parent === parent)
    .flatMap((candidate): Array<[Candidate, number]> => [
      [candidate, depth],
      ...descendants(all, candidate.id, depth + 1),
    ]);
}

/** The family tree, beside the chosen candidate's change from its parent. */
export function Family({ candidates, best, settings }: Optimization): ReactNode {
  const [chosenId, choose] = useState<string>();
  const chosen = candidates.find(({ id }) => id === (chosenId ?? best));
  const parent = candidates.find(({ id }) => id === chosen?.parent);
  const textOf = ({ messages }: Candidate): string =>
    describePrompt({ ...settings, messages }).Messages ?? "";
  return (
    <div className={styles.family}>
      <ul className={styles.tree} aria-label="Family tree">
        {descendants(candidates, null, 0).map(([candidate, depth]) => (
          <li key={candidate.id} style={{ paddingLeft: 12 * Math.min(depth, DEEPEST) }}>
            <Button
              size="small"
              type={candidate === chosen ? "primary" : "text"}
              aria-pressed={candidate === chosen}
              onClick={() => choose(candidate.id)}
            >
              {nameOf(candidate)}
            </Button>
            {candidate.status === "kept" ? (
              <Score value={candidate.mean} />
            ) : (
              <span className={styles.quiet}>{STATUSES[candidate.status]}</span>
            )}
            {candidate.id === best && candidate.status === "kept" && <Tag>Best</Tag>}
          </li>
        ))}
      </ul>
      {chosen && (
        <div role="group" aria-label="Chosen candidate" className={styles.detail}>
          <strong>
            {nameOf(chosen)}
            {parent && `, from ${nameOf(parent)}`}
          </strong>
          {parent && <span>{chosen.reason}</span>}
          {chosen.problem && <span className={styles.quiet}>{chosen.problem}</span>}
          {chosen.messages.length > 0 && (
            <TextDiff before={textOf(parent ?? chosen)} after={textOf(chosen)} />
          )}
        </div>
      )}
    </div>
  );
}
