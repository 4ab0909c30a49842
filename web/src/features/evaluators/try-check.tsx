import { runCheck } from "@domain/evaluators/checks/run-check.ts";
import { evaluatorVariables, fillEvaluator } from "@domain/evaluators/evaluator-template.ts";
import type { Kpi } from "@domain/evaluators/evaluator.ts";
import type { RowValues } from "@domain/prompts/prompt.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { Input, Typography } from "antd";
import { useState, type ReactNode } from "react";
import { Score } from "@/ui/figures/score.tsx";
import { kindOf } from "./evaluator-kinds.ts";
import styles from "./evaluators.module.css";

const GROWING = { minRows: 1, maxRows: 6 };

interface Props {
  check: Pick<Kpi, "type" | "options">;
  needsExpected: boolean;
  responseSchema: string | undefined;
  datasetColumns: string[] | undefined;
}

/** Runs the same code as a run does, here in the browser. */
export function TryCheck({ check, needsExpected, responseSchema, datasetColumns }: Props): ReactNode {
  const [output, setOutput] = useState("");
  const [expected, setExpected] = useState("");
  const [typed, setTyped] = useState<RowValues>({});
  const { example } = kindOf(check.type);
  const inputs = inputColumns(evaluatorVariables(check), datasetColumns);
  const values = Object.fromEntries(inputs.map(({ name }) => [name, valueOf(typed, name) ?? ""]));
  const rows = { ...GROWING, minRows: example ? 2 : 1 };
  const isReady = ![output, ...Object.values(values), ...(needsExpected ? [expected] : [])].includes("");
  const filled = isReady ? fillEvaluator(check, values) : undefined;
  const result = filled?.ok ? runCheck(filled.evaluator, { output, expected, responseSchema }) : filled;

  return (
    <section aria-label="Try it" className={styles.trial}>
      <h3>Try it</h3>
      <div className={styles.row}>
        <Input.TextArea
          className="mono"
          aria-label="Output to try"
          placeholder={example?.output ?? "An output"}
          autoSize={rows}
          value={output}
          onChange={(event) => setOutput(event.target.value)}
        />
        {needsExpected && (
          <Input.TextArea
            className="mono"
            aria-label="Expected value to try"
            placeholder={example?.expected ?? "Its expected answer"}
            autoSize={rows}
            value={expected}
            onChange={(event) => setExpected(event.target.value)}
          />
        )}
        {inputs.map(({ name, paths }) => (
          <Input.TextArea
            key={name}
            className="mono"
            aria-label={`Value of ${name} to try`}
            placeholder={`Its ${name}${paths.length > 0 ? ", as JSON" : ""}`}
            autoSize={rows}
            value={values[name]}
            onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
          />
        ))}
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
