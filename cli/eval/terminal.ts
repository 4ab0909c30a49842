/** Labels and reasons are users' and models' text, which must not steer a terminal or a CI log. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, " ");
}

/** Progress goes to stderr, which leaves stdout for the verdict. */
export function say(text: string): void {
  console.error(oneLine(text));
}
