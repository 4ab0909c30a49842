import type { Suite } from "@domain/suites/suite.ts";
import { Alert } from "antd";
import type { ReactNode } from "react";
import { useModels } from "@/data/models/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import styles from "../tasks.module.css";

export function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    // It scrolls, so the keyboard must reach it.
    <ul tabIndex={0} className={styles.findings}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

export function SuitePreview({ suite }: { suite: Suite }): ReactNode {
  const { name, table, prompts, models, evaluators, problems, repeats = 1 } = suite;
  const known = useModels().models;
  const lacking = models.filter(
    ({ provider, model }) => known?.every((each) => each.provider !== provider || each.id !== model) === true,
  );
  const notes = [
    ...suite.notes,
    ...lacking.map(
      ({ provider, model }) =>
        `No connection here lists ${provider}:${model}. Add one, or choose another model in the playground.`,
    ),
    ...(repeats > 1 ? [`A task keeps no number of repeats. Set ${repeats} when you create a session.`] : []),
  ];
  return (
    <>
      <div role="status">
        <strong>{name}</strong>: {countOf(table.rows.length, "sample")}, {countOf(prompts.length, "prompt")}{" "}
        on {models.map(({ model }) => model).join(", ") || "the default model"},{" "}
        {countOf(evaluators.length, "KPI")}
      </div>
      {notes.length > 0 && (
        <Alert type="info" showIcon title="What differs" description={<Lines lines={notes} />} />
      )}
      {problems.length > 0 && (
        <Alert
          type="warning"
          showIcon
          title="What cannot be imported"
          description={<Lines lines={problems} />}
        />
      )}
    </>
  );
}
