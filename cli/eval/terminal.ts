import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";

/** Labels and reasons are users' and models' text, which must not steer a terminal or a CI log. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, " ");
}

/** Progress goes to stderr, which leaves stdout for the verdict. */
export function say(text: string): void {
  console.error(oneLine(text));
}

/** An error may list several mistakes, one on each line. */
export function sayError(error: unknown): void {
  for (const line of messageOf(error).split("\n")) say(`error: ${line}`);
}
