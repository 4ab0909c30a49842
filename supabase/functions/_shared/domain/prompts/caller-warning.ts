import { type Prompt, promptVariables, requiredColumns } from "./prompt.ts";
import { missingVariables } from "./template.ts";
import { possibleColumns } from "./variable-columns.ts";

export type CalledPrompt = Pick<Prompt, "messages" | "tools">;

/** What goes wrong for the callers of one prompt when another takes its place, if anything does. */
export function callerWarning(live: CalledPrompt, next: CalledPrompt): string | undefined {
  const [sent, needed] = [
    promptVariables(live.messages, live.tools),
    promptVariables(next.messages, next.tools),
  ];
  if (sent.length === 0 && needed.length === 0) return undefined;
  const lacking = missingVariables(requiredColumns(next.messages, next.tools), possibleColumns(sent));
  if (lacking.length === 0) return undefined;
  const names = (variables: string[]): string => variables.map((name) => `{${name}}`).join(", ");
  return needed.length === 0
    ? `This version has no variables, so the ${names(sent)} that callers send will be ignored.`
    : `This version needs ${names(lacking)}, which the version that it replaces does not. Every call that does not send ${lacking.length === 1 ? "it" : "them"} will fail.`;
}
