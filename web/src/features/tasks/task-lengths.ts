/** The longest texts that the database takes. */
export const TASK_LENGTHS = { name: 200, description: 10_000 };
