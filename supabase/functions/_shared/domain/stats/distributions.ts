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

/** The value that Student's t exceeds with this probability. */
export function tCritical(tail: number, degrees: number): number {
  return -jstat.studentt.inv(tail, degrees);
}

export function tTwoSidedP(t: number, degrees: number): number {
  return jstat.ibeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The exact two-sided probability that a fair coin splits at least this unevenly. */
export function signTestP(wins: number, losses: number): number {
  if (Math.abs(wins - losses) <= 1) return 1;
  return Math.min(1, 2 * jstat.ibeta(0.5, Math.max(wins, losses), Math.min(wins, losses) + 1));
}
