/** What `assay eval` and the processes that run the user's code tell each other, as lines of JSON. */

export const REQUESTS_FD = 3;
export const ANSWERS_FD = 4;

/** A function in a file, or the text of a row's assertion. */
export type Callee = { file: string; name: string } | { source: string };

/** Without arguments, the function is only loaded. */
export interface CodeRequest {
  callee: Callee;
  args?: unknown[];
}

export type CodeAnswer = { value?: unknown } | { thrown: string };
