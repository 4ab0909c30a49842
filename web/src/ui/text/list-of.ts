const LIST = new Intl.ListFormat("en-GB");

/** "A, B and C". */
export function listOf(items: string[]): string {
  return LIST.format(items);
}

export function quoted(name: string): string {
  return `“${name}”`;
}
