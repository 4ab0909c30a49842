import type { Agreement } from "@domain/stats/grading/judge-check.ts";
import type { ReactNode } from "react";
import { formatAgreed, formatKappa, formatShare } from "./format-agreement.ts";
import styles from "./judge-check.module.css";

export function Figure({
  name,
  value,
  note,
}: {
  name: string;
  value: string | number;
  note: string;
}): ReactNode {
  return (
    <div role="group" aria-label={name}>
      <div className={styles.label}>{name}</div>
      <strong className="numeric">{value}</strong>
      <div className={styles.quiet}>{note}</div>
    </div>
  );
}

/** `graders` is who the judge is held to, such as "you". */
export function AgreementFigures({
  agreement,
  graders,
}: {
  agreement: Agreement;
  graders: string;
}): ReactNode {
  const { agreed, graded, interval, kappa, kappaInterval, tooLenient, tooStrict } = agreement;
  return (
    <div className={styles.figures}>
      <Figure
        name="Agreement"
        value={formatAgreed(agreement)}
        note={`${agreed} of ${graded}; likely ${interval.map(formatShare).join(" to ")}`}
      />
      <Figure
        name="Cohen's kappa"
        value={formatKappa(kappa)}
        note={
          kappa === null
            ? "Needs both passes and fails"
            : `Likely ${kappaInterval.map(formatKappa).join(" to ")}; 0 is chance, 1 is perfect`
        }
      />
      <Figure name="Too lenient" value={tooLenient} note={`The judge passed, ${graders} failed`} />
      <Figure name="Too strict" value={tooStrict} note={`The judge failed, ${graders} passed`} />
    </div>
  );
}
