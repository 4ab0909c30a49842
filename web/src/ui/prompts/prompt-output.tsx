import { LoadingOutlined } from "@ant-design/icons";
import { formatDollars, formatLatency } from "@domain/format.ts";
import { stopNote, type PromptAnswer } from "@contract/serving/prompt-answer.ts";
import { Alert, Button } from "antd";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { countOf } from "../text/count-of.ts";
import styles from "./prompt-output.module.css";
import { SimulatedMark } from "../figures/simulated.tsx";
import { EarlierSteps } from "../values/transcript.tsx";
import { Thinking } from "./thinking.tsx";

/** A call is running until it has an answer or an error, or is stopped. */
export interface PromptProgress {
  /** What has been streamed so far. */
  text: string;
  answer?: PromptAnswer;
  error?: string;
  isStopped: boolean;
  onStop: () => void;
}

export function isStreaming({ answer, error, isStopped }: PromptProgress): boolean {
  return !answer && error === undefined && !isStopped;
}

function Facts({ answer: { cost, latency_ms, usage, simulated } }: { answer: PromptAnswer }): ReactNode {
  return (
    <>
      <span title="Cost">{cost === null ? "Cost unknown" : formatDollars(cost)}</span>
      <span title="Latency">{formatLatency(latency_ms)}</span>
      {usage && <span>{countOf(usage.input_tokens + usage.output_tokens, "token")}</span>}
      <SimulatedMark simulated={simulated} />
    </>
  );
}

/** One call's output as it arrives, then with its cost and latency. */
export function PromptOutput(progress: PromptProgress): ReactNode {
  const { text, answer, error, isStopped, onStop } = progress;
  const output = answer?.output ?? text;
  const note = answer && stopNote(answer.stop_reason);
  const isRunning = isStreaming(progress);

  return (
    <div className={styles.output} aria-busy={isRunning}>
      <Thinking text={answer?.thinking} />
      <EarlierSteps steps={answer?.transcript?.slice(0, -1)} />
      {output !== "" && <div className={clsx(styles.text, "mono")}>{output}</div>}
      {answer?.output === "" && <i className={styles.facts}>No output</i>}
      {note && <Alert type="warning" title={note} />}
      {error !== undefined && !isStopped && <Alert type="error" title={`Error running prompt: ${error}`} />}
      <div className={clsx(styles.facts, "numeric")}>
        {isRunning && (
          <>
            <LoadingOutlined aria-label="Running" />
            <Button size="small" onClick={onStop}>
              Stop
            </Button>
          </>
        )}
        {isStopped && <span role="status">Stopped. The call is still charged, as an estimate.</span>}
        {answer && <Facts answer={answer} />}
      </div>
    </div>
  );
}
