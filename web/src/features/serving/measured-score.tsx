import type { SavedVersion } from "@contract/serving/saved-prompt.ts";
import type { ReactNode } from "react";
import { countOf } from "@/ui/text/count-of.ts";
import { Score } from "@/ui/figures/score.tsx";
import { SimulatedMark } from "@/ui/figures/simulated.tsx";
import styles from "./saved-prompts.module.css";

export function MeasuredScore({ measured }: Pick<SavedVersion, "measured">): ReactNode {
  if (!measured || measured.mean === null) return <span className={styles.quiet}>Not evaluated</span>;
  return (
    <span className={styles.line}>
      <Score value={measured.mean} />
      <span className={styles.quiet}>on {countOf(measured.scored, "sample")}</span>
      <SimulatedMark simulated={measured.simulated} />
    </span>
  );
}
