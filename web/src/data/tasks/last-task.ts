import { useEffect } from "react";
import { z } from "zod";
import { readStored, writeStored } from "../stored.ts";

const NAME = "last-task";

export function useRememberTask(taskId: string | undefined): void {
  useEffect(() => {
    if (taskId) writeStored(localStorage, NAME, taskId);
  }, [taskId]);
}

/** The one that was last open in this browser, or else the first. */
export function lastTaskOf<Task extends { id: string }>(tasks: Task[]): Task | undefined {
  const remembered = readStored(localStorage, NAME, z.string());
  return tasks.find(({ id }) => id === remembered) ?? tasks[0];
}
