import { CheckCircleOutlined } from "@ant-design/icons";
import { fillPrompt } from "@domain/conversations/fill-prompt.ts";
import { laterMessages } from "@domain/conversations/steps.ts";
import type { BlindOutput, BlindPair } from "@domain/evaluators/blind-output.ts";
import { commonPrompt, type PairWinner } from "@domain/evaluators/pairwise-prompt.ts";
import { splitThinking } from "@domain/models/thinking.ts";
import { Modal } from "antd";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { type PairGrade, useGradePair, useNextPair } from "@/data/runs/grading/pairs.ts";
import { useRunSetup } from "@/data/runs/queries.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { LongText } from "@/ui/text/long-text.tsx";
import { Transcript } from "@/ui/values/transcript.tsx";
import styles from "./judge-check.module.css";
import { KeyButton } from "./key-button.tsx";
import { rubricFor } from "./rubric-for.ts";

function Side({ title, item }: { title: string; item: BlindOutput }): ReactNode {
  const steps = laterMessages(fillPrompt(item, item.values), item.steps);
  return (
    <div role="group" aria-label={title} className={styles.stack}>
      <div className={styles.label}>{title}</div>
      {steps.length > 0 && <Transcript messages={steps} limit={1000} />}
      <div className={clsx(styles.whole, "mono")}>{splitThinking(item.output).answer}</div>
    </div>
  );
}

function Pair({ first, second }: BlindPair): ReactNode {
  return (
    <div className={styles.stack}>
      <Transcript
        prefix="Input · "
        messages={fillPrompt(commonPrompt(first, second), first.values).messages}
        limit={1000}
      />
      <div className={styles.sides}>
        <Side title="First output" item={first} />
        <Side title="Second output" item={second} />
      </div>
    </div>
  );
}

export function PairDialog({
  runId,
  judgeId,
  onClose,
}: {
  runId: string;
  judgeId: string;
  onClose: () => void;
}): ReactNode {
  useReturnFocus();
  const judge = useRunSetup(runId).data?.kpis.find(({ id }) => id === judgeId);
  const next = useNextPair(judgeId);
  const grade = useGradePair(runId, judgeId);
  const [given, setGiven] = useState<PairGrade[]>([]);
  const pair = grade.isPending ? undefined : next.data;
  const last = grade.isPending ? undefined : given.at(-1);

  function choose(winner: PairWinner): void {
    if (!pair) return;
    const ids = { first: pair.first.id, second: pair.second.id };
    grade.mutate({ ...ids, winner }, { onSuccess: () => setGiven([...given, ids]) });
  }

  const footer = (
    <div className={styles.controls}>
      <span role="status">{given.length} graded now</span>
      <KeyButton
        label="Undo"
        disabled={!last}
        onPress={() => last && grade.mutate(last, { onSuccess: () => setGiven(given.slice(0, -1)) })}
      />
      <KeyButton label="First" color="primary" disabled={!pair} onPress={() => choose("first")} />
      <KeyButton label="Tie" disabled={!pair} onPress={() => choose("tie")} />
      <KeyButton label="Second" color="primary" disabled={!pair} onPress={() => choose("second")} />
    </div>
  );
  return (
    <Modal
      open
      centered
      title={`Which is better? ${judge?.name ?? ""}`}
      width={960}
      footer={footer}
      // The page behind shows who wins.
      styles={{ mask: { background: "var(--ant-color-bg-layout)" } }}
      onCancel={onClose}
    >
      <div className={styles.rubric}>
        {judge && <LongText prose limit={400} text={rubricFor(judge, next.data?.first.values)} />}
      </div>
      <div key={next.data?.first.id} className={styles.stage}>
        <Loaded query={next} failure="Failed to load the pairs">
          {(shown) =>
            shown ? (
              <Pair {...shown} />
            ) : (
              <EmptyState icon={<CheckCircleOutlined />} title="No pairs left to grade" />
            )
          }
        </Loaded>
      </div>
    </Modal>
  );
}
