import type { StepName } from "@contract/assistant/wizard.ts";

export const STEP_LABELS: Record<StepName, string> = {
  name: "Generate the task name",
  prompt: "Write prompt A",
  task: "Create the task",
  variables: "Derive variables",
  alternative: "Generate alternative prompt B",
  schema: "Generate a schema, if one is needed",
  goals: "Generate goals",
  samples: "Create the dataset and samples",
  session: "Create the evaluation session",
  evaluation: "Run the evaluation",
};
