import type { Model } from "@domain/models/model.ts";
import { acceptParameters, PARAMETER_LABELS } from "@domain/models/parameters.ts";
import type { PromptParameters } from "@domain/prompts/prompt.ts";
import type { ReactNode } from "react";
import styles from "./variants.module.css";

/** Says which of the parameters will not reach the model as they were chosen. */
export function parameterNotes(model: Model, parameters: PromptParameters): string[] {
  const { accepted, dropped } = acceptParameters(parameters, model.rules);
  const leftOut = dropped
    .filter((name) => accepted[name] === undefined)
    .map((name) => PARAMETER_LABELS[name]);
  const changed = dropped.filter((name) => accepted[name] !== undefined);
  return [
    ...(leftOut.length > 0 ? [`Not sent to this model: ${leftOut.join(", ")}.`] : []),
    ...changed.map((name) => `It runs with ${PARAMETER_LABELS[name]} ${String(accepted[name])}.`),
  ];
}

function formatNotes({ rules }: Model, responseFormat: string | null): string[] {
  if (responseFormat === null || responseFormat === "text") return [];
  if (rules.takes_schema === false && (responseFormat === "schema" || rules.takes_loose_json === false)) {
    return [
      "This model cannot be held to the response format, so it is asked for in an added system message.",
    ];
  }
  if (rules.takes_loose_json !== false) return [];
  return [
    "This provider enforces only strict schemas; any other JSON is asked for in an added system message.",
  ];
}

function retirementNotes({ shutdown_date, successor }: Model): string[] {
  if (!shutdown_date) return [];
  return [`Shutdown: ${shutdown_date}.${successor ? ` Successor: ${successor}.` : ""}`];
}

export function ModelNotes({
  model,
  responseFormat,
  parameters,
  children,
}: {
  model: Model | undefined;
  responseFormat: string | null;
  parameters: PromptParameters;
  /** Follows the last note. */
  children?: ReactNode;
}): ReactNode {
  const notes = model
    ? [...parameterNotes(model, parameters), ...formatNotes(model, responseFormat), ...retirementNotes(model)]
    : ["No connected provider lists this model."];
  return (
    notes.length > 0 && (
      <p role="note" className={styles.notes}>
        {notes.join(" ")}
        {children}
      </p>
    )
  );
}
