import { runCheck } from "@domain/checks/run-check.ts";
import type { Kpi } from "@domain/evaluator.ts";
import { Input, Typography } from "antd";
import { useState, type ReactNode } from "react";
import { Score } from "@/ui/score.tsx";
import { KINDS } from "./evaluator-kinds.ts";
import styles from "./evaluators.module.css";

const GROWING = { minRows: 1, maxRows: 6 };

interface Props {
  check: Pick<Kpi, "type" | "options">;
  needsExpected: boolean;
  responseSchema: string | undefined;
}

/** Runs the same code as a run does, here in the browser. */
export function TryCheck({ check, needsExpected, responseSchema }: Props): ReactNode {
  const [output, setOutput] = useState("");
  const [expected, setExpected] = useState("");
  const { example } = KINDS[check.type];
  const isReady = output !== "" && (expected !== "" || !needsExpected);
  const result = isReady ? runCheck(check, { output, expected, responseSchema }) : undefined;

  return (
    <section aria-label="Try it" className={styles.trial}>
      <h3>Try it</h3>
      <div className={styles.row}>
        <Input.TextArea
          className="mono"
          aria-label="Output to try"
          placeholder={check.type === "tool_call" ? `{"tool_calls": ${example}}` : "An output"}
          autoSize={GROWING}
          value={output}
          onChange={(event) => setOutput(event.target.value)}
        />
        {needsExpected && (
          <Input.TextArea
            className="mono"
            aria-label="Expected value to try"
            placeholder={example ?? "Its expected answer"}
            autoSize={GROWING}
            value={expected}
            onChange={(event) => setExpected(event.target.value)}
          />
        )}
      </div>
      <p role="status">
        {!result && <Typography.Text type="secondary">The score appears as you type.</Typography.Text>}
        {result?.ok === false && <Typography.Text type="danger">{result.problem}</Typography.Text>}
        {result?.ok && (
          <>
            <Score value={result.score} /> {result.reason}
          </>
        )}
      </p>
    </section>
  );
}
