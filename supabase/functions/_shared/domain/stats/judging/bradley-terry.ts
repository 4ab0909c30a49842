import type { Meeting } from "./sums.ts";

/** Lopsided meetings converge slowly. */
const ROUNDS = 20_000;
const SETTLED = 1e-7;

/**
 * Each configuration's chance of beating one of average strength, the strongest first (Hunter's MM algorithm).
 * An undecided row is half a win each. So is one more row in each meeting, which keeps an unbeaten strength finite.
 */
export function bradleyTerry(meetings: Meeting[]): Array<{ id: string; strength: number }> {
  const sides = meetings.flatMap(({ a, b, a_wins, b_wins, ties, inconsistent }) => {
    const shared = ties + inconsistent + 1;
    const games = a_wins + b_wins + shared;
    return [
      { id: a, rival: b, wins: a_wins + shared / 2, games },
      { id: b, rival: a, wins: b_wins + shared / 2, games },
    ];
  });
  const ids = [...new Set(sides.map(({ id }) => id))];
  const records = ids.map((id) => sides.filter((side) => side.id === id));
  let strengths = new Map(ids.map((id) => [id, 1]));
  for (let round = 0; round < ROUNDS; round++) {
    const known = strengths;
    const of = (id: string): number => known.get(id) ?? 1;
    const next = records.map(
      (own) =>
        own.reduce((sum, { wins }) => sum + wins, 0) /
        own.reduce((sum, { id, rival, games }) => sum + games / (of(id) + of(rival)), 0),
    );
    const average = Math.exp(next.reduce((sum, strength) => sum + Math.log(strength), 0) / ids.length);
    strengths = new Map(ids.map((id, index) => [id, (next[index] ?? 1) / average]));
    if ([...strengths].every(([id, strength]) => Math.abs(strength / of(id) - 1) < SETTLED)) break;
  }
  return [...strengths]
    .map(([id, strength]) => ({ id, strength: strength / (strength + 1) }))
    .sort((one, other) => other.strength - one.strength);
}
