import type { RowValues } from "@domain/prompts/prompt.ts";
import { useSyncExternalStore } from "react";
import { z } from "zod";
import { createStore } from "../store.ts";
import { readStored, writeStored } from "../stored.ts";

const NONE: RowValues = {};
const STORED = z.record(z.string(), z.string());
const byTask = new Map<string, RowValues>();
const changes = createStore(0);

function typedValues(taskId: string): RowValues {
  const values = byTask.get(taskId) ?? readStored(sessionStorage, `current-values.${taskId}`, STORED) ?? NONE;
  byTask.set(taskId, values);
  return values;
}

export function setTypedValues(taskId: string, values: RowValues): void {
  byTask.set(taskId, values);
  writeStored(sessionStorage, `current-values.${taskId}`, values);
  changes.set(changes.get() + 1);
}

/** What has been typed in this tab in place of the task's dataset. */
export function useTypedValues(taskId: string): RowValues {
  return useSyncExternalStore(changes.subscribe, () => typedValues(taskId));
}

export function renameTypedValue(taskId: string, from: string, to: string): void {
  const entries = Object.entries(typedValues(taskId));
  const moved = entries.find(([name]) => name.normalize() === from.normalize());
  if (moved)
    setTypedValues(taskId, {
      ...Object.fromEntries(entries.filter((entry) => entry !== moved)),
      [to]: moved[1],
    });
}
