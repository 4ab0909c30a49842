import { ACCOUNT_CALLS } from "./account-calls.ts";
import { ADMIN_CALLS } from "./admin-calls.ts";
import { ASSISTANT_CALLS } from "./assistant-calls.ts";
import { DATASET_CALLS } from "./dataset-calls.ts";
import { RESULT_CALLS } from "./result-calls.ts";
import { SAVED_PROMPT_CALLS } from "./saved-prompt-calls.ts";
import { SESSION_CALLS } from "./session-calls.ts";
import { TASK_CALLS } from "./task-calls.ts";
import { WORKSPACE_CALLS } from "./workspace-calls.ts";

// Provider keys come late, so that an odd key cannot fail the model calls of other routes.
export const CALLS = [
  ...TASK_CALLS,
  ...DATASET_CALLS,
  ...SESSION_CALLS,
  ...RESULT_CALLS,
  ...SAVED_PROMPT_CALLS,
  ...ASSISTANT_CALLS,
  ...WORKSPACE_CALLS,
  ...ACCOUNT_CALLS,
  ...ADMIN_CALLS,
];
