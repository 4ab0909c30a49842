import { z } from "zod";
import { formatCount } from "../../format.ts";
import { signTestP } from "../methods/distributions.ts";
import { holm } from "../methods/holm.ts";
import { type Comparison, turned } from "./comparisons.ts";
import type { Attempts } from "./coverage.ts";
import type { Decision } from "./decide.ts";
import { labelOf, rowsOf } from "./sentence.ts";

export const rowFindingSchema = z.object({
  ahead: z.string().describe("The configuration that scores higher on more rows. Its mean may be lower"),
  behind: z.string(),
  p_adjusted: z.number().describe("Corrected for the number of pairs"),
  sentence: z.string(),
});

export type RowFinding = z.infer<typeof rowFindingSchema>;

interface Run {
  configs: Attempts[];
  repeats: number;
}

/**
 * Between equals, a mean of fewer repeats is not higher as often as it is lower. So each failed repeat is taken to
 * have tipped one row the leader's way.
 */
function cautiousP(
  { a, b, better, worse, p_rows, low_coverage }: Comparison,
  { configs, repeats }: Run,
): number {
  if (p_rows === null || low_coverage) return 1;
  const sides = configs.filter(({ id }) => id === a || id === b);
  const tipped = repeats === 1 ? 0 : sides.reduce((sum, { errors }) => sum + errors, 0);
  const [wins, losses] = [Math.max(better, worse) - tipped, Math.min(better, worse) + tipped];
  return wins > losses ? signTestP(wins, losses) : 1;
}

/** About a comparison whose `b` is higher on more rows. */
function describe({ a, b, better, worse, rows, diff, significant }: Comparison, configs: Attempts[]): string {
  const than = configs.length > 2 ? ` than ${labelOf(a, configs)}` : "";
  const lower = better + worse < rows ? ` and lower on ${worse === 0 ? "none" : formatCount(worse)}` : "";
  const claim = `${labelOf(b, configs)} scored higher${than} on ${formatCount(better)} of ${rowsOf(rows)}${lower}, which is unlikely to be chance`;
  if (diff <= 0) return `${claim}; but it loses by more where it loses, so its mean is not higher.`;
  return significant ? `${claim}.` : `${claim}; how much higher is not settled.`;
}

/**
 * The pairs in which one is higher on more rows than luck explains, by the exact sign test. They are a family of their
 * own, and never name a winner. The pair that the verdict is about comes first, and then the clearest.
 */
export function rowFindings({ comparisons, decisive }: Decision, run: Run, alpha: number): RowFinding[] {
  const adjusted = holm(comparisons.map((comparison) => cautiousP(comparison, run)));
  const isDecisive = ({ ahead, behind }: RowFinding): boolean =>
    [ahead, behind].every((id) => id === decisive?.a || id === decisive?.b);
  return comparisons
    .flatMap((comparison, index): RowFinding[] => {
      const p_adjusted = adjusted[index] ?? 1;
      // On pass/fail scores the verdict is this very test.
      if (p_adjusted >= alpha || comparison.method === "exact_sign") return [];
      const lead = comparison.better > comparison.worse ? comparison : turned(comparison);
      return [{ ahead: lead.b, behind: lead.a, p_adjusted, sentence: describe(lead, run.configs) }];
    })
    .sort(
      (one, other) =>
        Number(isDecisive(other)) - Number(isDecisive(one)) || one.p_adjusted - other.p_adjusted,
    );
}
