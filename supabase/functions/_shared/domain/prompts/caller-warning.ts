import { type Message, promptVariables, requiredColumns } from "./prompt.ts";
import { missingVariables } from "./template.ts";
import { possibleColumns } from "./variable-columns.ts";

/** What goes wrong for the callers of one prompt when another takes its place, if anything does. */
export function callerWarning(live: Message[], next: Message[]): string | undefined {
  const [sent, needed] = [promptVariables(live), promptVariables(next)];
  if (sent.length === 0 && needed.length === 0) return undefined;
  const lacking = missingVariables(requiredColumns(next), possibleColumns(sent));
  if (lacking.length === 0) return undefined;
  const names = (variables: string[]): string => variables.map((name) => `{${name}}`).join(", ");
  return needed.length === 0
    ? `This version has no variables, so the ${names(sent)} that callers send will be ignored.`
    : `This version needs ${names(lacking)}, which the version that it replaces does not. Every call that does not send ${lacking.length === 1 ? "it" : "them"} will fail.`;
}
