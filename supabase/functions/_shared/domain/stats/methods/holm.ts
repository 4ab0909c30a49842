/** Holm's correction: the chance that any adjusted value falls below alpha by luck is at most alpha. */
export function holm(pValues: number[]): number[] {
  const adjusted = [...pValues];
  const ascending = pValues.map((p, index) => ({ p, index })).sort((one, other) => one.p - other.p);
  let highest = 0;
  for (const [rank, { p, index }] of ascending.entries()) {
    highest = Math.max(highest, Math.min(1, p * (pValues.length - rank)));
    adjusted[index] = highest;
  }
  return adjusted;
}
