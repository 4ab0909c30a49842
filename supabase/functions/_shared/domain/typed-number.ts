import Big from "big.js";

const THOUSANDS = /^[+-]?[1-9]\d{0,2}((,\d{3})+(\.\d*)?|( \d{3})+([.,]\d*)?)$/;
const DECIMAL = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?$/i;

export interface NumberBounds {
  min?: number;
  max?: number;
  /** A lower bound that is itself too low. */
  above?: number;
  whole?: boolean;
}

/** Commas and spaces group thousands where they can, as in 1,250. Any other comma is a decimal mark. */
function plainDigits(typed: string): string {
  const text = typed
    .normalize("NFKC")
    .replace("−", "-")
    .replace(/^\s*\$|\$\s*$/, "")
    .trim();
  const ungrouped = THOUSANDS.test(text) ? text.replaceAll(text.includes(" ") ? " " : ",", "") : text;
  return ungrouped.replace(",", ".").replace(/^\+(?!-)/, "");
}

function figure(bound: number): string {
  return bound.toLocaleString("en-US", { maximumFractionDigits: 12 }).replace("-", "−");
}

function rangeOf({ min, max, above }: NumberBounds): string {
  if (above !== undefined)
    return ` above ${figure(above)}${max === undefined ? "" : `, up to ${figure(max)}`}`;
  if (min === undefined) return max === undefined ? "" : ` up to ${figure(max)}`;
  return max === undefined ? ` of ${figure(min)} or more` : ` from ${figure(min)} to ${figure(max)}`;
}

export function askForNumber(bounds: NumberBounds): string {
  return `Enter a ${bounds.whole ? "whole " : ""}number${rangeOf(bounds)}.`;
}

/** Exactly the number that was typed, null for no text, or NaN and the reason. Nothing is clamped or rounded. */
export function readTypedNumber(
  typed: string,
  bounds: NumberBounds = {},
): { value: number | null; problem?: string } {
  if (typed.trim() === "") return { value: null };
  const { min = -Infinity, max = Infinity, above = -Infinity, whole = false } = bounds;
  const digits = plainDigits(typed);
  const value = DECIMAL.test(digits) ? Number(digits) : NaN;
  const fits = Number.isFinite(value) && value >= min && value <= max && value > above;
  if (!fits || (whole && !Number.isInteger(value))) return { value: NaN, problem: askForNumber(bounds) };
  if (!new Big(digits).eq(value) || (whole && !Number.isSafeInteger(value)))
    return { value: NaN, problem: "This has more digits than can be kept exactly." };
  return { value };
}

/** The sum in decimal arithmetic, so that 0.1 and 0.2 give 0.3. */
export function stepNumber(value: number, step: number): string {
  return new Big(value).plus(step).toFixed();
}

/** With no exponent, which is how people type. */
export function writeNumber(value: number | null): string {
  return value === null || !Number.isFinite(value) ? "" : new Big(value).toFixed();
}
