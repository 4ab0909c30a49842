import { formatPercent } from "@domain/format.ts";
import {
  type AgreementChange,
  agreementChange,
  type CheckedJudge,
} from "@domain/stats/grading/judge-check.ts";
import { Alert } from "antd";
import type { ReactNode } from "react";
import { countOf } from "@/ui/text/count-of.ts";
import { LongText } from "@/ui/text/long-text.tsx";
import { formatAgreed, formatKappa } from "./format-agreement.ts";

const TONES = { rose: "success", fell: "warning" } as const;

function headline({ before, after, finding }: AgreementChange): string {
  const outputs = `on the same ${countOf(after.graded, "graded output")}`;
  if (before.agreed === after.agreed) return `Agreement stayed at ${formatAgreed(after)} ${outputs}.`;
  const change = `from ${formatAgreed(before)} to ${formatAgreed(after)} ${outputs}`;
  return finding ? `Agreement ${finding} ${change}.` : `Agreement went ${change}, which could be luck.`;
}

/** The judge against each one that it replaced, newest first. */
export function EarlierJudges({ judge }: { judge: CheckedJudge }): ReactNode {
  return judge.earlier.map(({ id, model, goal, instructions, pass_threshold, counts }) => {
    const change = agreementChange(counts);
    const { before, after, fixed, broken, finding } = change;
    if (after.graded === 0) return null;
    const kappas = `Kappa went from ${formatKappa(before.kappa)} to ${formatKappa(after.kappa)}.`;
    return (
      <Alert
        key={id}
        role="note"
        type={finding ? TONES[finding] : "info"}
        title={headline(change)}
        description={
          <>
            {`The change settled ${countOf(fixed, "disagreement")} and caused ${broken}. ${kappas}`}
            <LongText
              prose
              limit={160}
              text={`Before, on ${model} and passing at ${formatPercent(pass_threshold)}: ${goal} ${instructions}`}
            />
          </>
        }
      />
    );
  });
}
