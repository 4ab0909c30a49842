/** Undefined unless the text is one number from 0 to 2. "0,1" could be one or two, so it is neither. */
export function readTemperature(typed: string): number | undefined {
  return /^\s*(\d+\.?\d*|\.\d+)\s*$/.test(typed) && Number(typed) <= 2 ? Number(typed) : undefined;
}

/** The list with the temperature that is still in the field: sorted, with no duplicates. */
export function withTyped(temperatures: number[] = [], typed = ""): number[] {
  const added = readTemperature(typed);
  return [...new Set(added === undefined ? temperatures : [...temperatures, added])].sort((a, b) => a - b);
}
