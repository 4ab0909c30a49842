/** Most of a task's runs have the same name, so the number goes with it. */
export function runTitle({ number, name }: { number: number; name: string }): string {
  return `#${number} ${name}`;
}
