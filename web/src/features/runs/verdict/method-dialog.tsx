import { formatCount } from "@domain/format.ts";
import { turned, type Comparison } from "@domain/stats/verdict/comparisons.ts";
import type { RunVerdict } from "@domain/stats/verdict/run-verdict.ts";
import { Modal, Table } from "antd";
import type { ReactNode } from "react";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { FindingTag } from "./finding-tag.tsx";
import styles from "./verdict.module.css";
import { formatGap, formatP, nameById } from "./wording.ts";

const METHOD_NAMES = { exact_sign: "Exact sign", padded_t: "Padded t", early_stop: "Early stopping" };

function PairTable({ verdict: { comparisons, configs } }: { verdict: RunVerdict }): ReactNode {
  return (
    <Table<Comparison>
      size="small"
      rowKey={({ a, b }) => a + b}
      pagination={{ pageSize: 10, hideOnSinglePage: true, showSizeChanger: false }}
      dataSource={comparisons.map((comparison) => (comparison.diff < 0 ? turned(comparison) : comparison))}
      columns={[
        { title: "Configuration", render: (_, { b }) => nameById(b, configs) },
        { title: "Against", render: (_, { a }) => nameById(a, configs) },
        numberColumn("Rows", ({ rows }) => formatCount(rows)),
        numberColumn("Gap in points", formatGap),
        { title: "Test", render: (_, { method }) => METHOD_NAMES[method] },
        numberColumn("p", ({ p, method }) => formatP(p, method)),
        numberColumn("Corrected p", ({ p_adjusted, method }) => formatP(p_adjusted, method)),
        { title: "Finding", render: (_, comparison) => <FindingTag comparison={comparison} /> },
      ]}
    />
  );
}

export function MethodDialog({ verdict, onClose }: { verdict: RunVerdict; onClose: () => void }): ReactNode {
  useReturnFocus();
  return (
    <Modal open title="How the verdict is decided" width={960} footer={null} onCancel={onClose}>
      <dl className={styles.method}>
        <dt>Points</dt>
        <dd>
          A perfect score is 100 points. The range after a figure is its 95% interval: where the true value
          probably lies, if these rows are a fair sample of your real inputs.
        </dd>
        <dt>Row by row</dt>
        <dd>
          Two configurations are compared only on the rows that both have scored. Repeats are averaged within
          their row first, and errors never count as 0. Nothing is recommended on a comparison that covers
          under 80% of the rows.
        </dd>
        <dt>The test</dt>
        <dd>
          Pass/fail scores get the exact sign test. Graded scores get a paired t test padded with one worst
          and one best row, so that a few rows that happen to agree do not look certain.
        </dd>
        <dt>The winner</dt>
        <dd>
          It must beat every other configuration with p below {Number(verdict.alpha.toPrecision(3))}, after
          Holm&apos;s correction for the number of pairs. So a gap whose own interval leaves out 0 can still
          be too close to call.
        </dd>
        {verdict.early_stop && (
          <>
            <dt>Early stopping</dt>
            <dd>
              Of the usual 5% chance of a false finding, 2% goes to a test that stays valid when it is
              repeated after every row. A configuration that it drops counts as beaten. Gaps and intervals of
              stopped configurations are approximate.
            </dd>
          </>
        )}
        <dt>Higher on more rows</dt>
        <dd>
          The exact sign test counts the rows on which each scored higher. It notices a small steady gain on
          few rows, but says nothing of its size, so it never names a winner.
        </dd>
        {verdict.head_to_head.length > 0 && (
          <>
            <dt>Head to head</dt>
            <dd>
              A row is won only when the judge picks the same output in both orders. The exact sign test
              compares the wins with the losses.
            </dd>
          </>
        )}
        <dt>More rows</dt>
        <dd>
          The number asked for would show a gap of the present size four times in five. The true gap may be
          smaller.
        </dd>
        <dt>The previous run</dt>
        <dd>
          This run&apos;s best is tested in the same way against the best of the task&apos;s previous run,
          allowing for the luck in being the best of several. They are not compared if their evaluators
          differ, or if they share under 80% of the smaller run&apos;s rows.
        </dd>
      </dl>
      {verdict.comparisons.length > 0 && <PairTable verdict={verdict} />}
    </Modal>
  );
}
