// oxlint-disable-next-line typescript/ban-ts-comment -- tsc finds an error here, and Deno does not.
// @ts-ignore jstat publishes no types, so the functions in use are declared below.
import untyped from "jstat";

const jstat = untyped as unknown as {
  /** The regularised incomplete beta function. */
  ibeta(x: number, a: number, b: number): number;
  normal: { inv(p: number, mean: number, deviation: number): number };
  studentt: { inv(p: number, degrees: number): number };
};

/** The value that a standard normal variable exceeds with this probability. */
export function normalCritical(tail: number): number {
  return -jstat.normal.inv(tail, 0, 1);
}

/** Each is found by iteration, and a run's pairs and slices ask for the same few again and again. */
const knownCriticals = new Map<string, number>();
const MOST_KNOWN = 5000;

/** The value that Student's t exceeds with this probability. */
export function tCritical(tail: number, degrees: number): number {
  const key = `${tail} ${degrees}`;
  const known = knownCriticals.get(key);
  if (known !== undefined) return known;
  if (knownCriticals.size >= MOST_KNOWN) knownCriticals.clear();
  const critical = -jstat.studentt.inv(tail, degrees);
  knownCriticals.set(key, critical);
  return critical;
}

export function tTwoSidedP(t: number, degrees: number): number {
  return jstat.ibeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The exact two-sided probability that a fair coin splits at least this unevenly. */
export function signTestP(wins: number, losses: number): number {
  if (Math.abs(wins - losses) <= 1) return 1;
  return Math.min(1, 2 * jstat.ibeta(0.5, Math.max(wins, losses), Math.min(wins, losses) + 1));
}
