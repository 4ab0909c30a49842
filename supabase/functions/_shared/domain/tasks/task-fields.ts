export const TASK_PRIORITIES = ["low", "medium", "high"] as const;
export const TASK_STATUSES = ["draft", "active", "completed", "archived"] as const;

/** The most that the database takes. */
export const TASK_LENGTHS = {
  name: 200,
  description: 10_000,
  category: 200,
  assignee: 320,
  tag: 100,
  tags: 50,
};

export const LONGEST_PROMPT_NAME = 100;
export const PROMPT_NAME_REQUIRED = "Prompt name is required";
export const PROMPT_NAME_TOO_LONG = "Prompt name must be less than 100 characters";
