import { findEmbeddedJson, JsonMembers } from "./embedded-json.ts";
import { cleanText, truncate } from "../text.ts";
import { PAIR_WINNERS, type PairWinner } from "./pairwise-prompt.ts";

interface Unreadable {
  ok: false;
  problem: string;
}
export type Verdict = { ok: true; score: number; reason: string } | Unreadable;
export type Preference = { ok: true; winner: PairWinner; reason: string } | Unreadable;

// Some servers leave a reasoning model's drafts at the head of its reply.
const THINKING = /^\s*<think>.*?(?:<\/think>|$)/s;
const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;
const FENCE_OR_LIST = /```(?:json)?|[[\],]/gi;
const LONGEST_QUOTE = 200;

function unreadable(problem: string): Unreadable {
  return { ok: false, problem: cleanText(problem) };
}

/** A verdict may sit inside a wrapper, but what sits inside a verdict is only one of its other keys. */
function verdictsIn(value: unknown, name: string): JsonMembers[] {
  if (Array.isArray(value)) return value.flatMap((item) => verdictsIn(item, name));
  if (!(value instanceof JsonMembers)) return [];
  if (value.entries.some(([key]) => key === name || key === "reason")) return [value];
  return value.entries.flatMap(([, member]) => verdictsIn(member, name));
}

function firstReason(verdicts: JsonMembers[]): string | undefined {
  return verdicts
    .flatMap((verdict) => verdict.valuesOf("reason"))
    .find((reason): reason is string => typeof reason === "string" && reason.trim() !== "");
}

/** `"0.7"` can only mean 0.7. `"70%"`, `"7/10"` and `true` would need a guess. */
function asNumber(score: unknown): unknown {
  return typeof score === "string" && PLAIN_DECIMAL.test(score.trim()) ? Number(score) : score;
}

function quote(value: unknown): string {
  if (typeof value === "string") return `"${truncate(value, LONGEST_QUOTE)}"`;
  if (Array.isArray(value)) return "a list";
  return value instanceof JsonMembers ? "an object" : String(value);
}

interface Reading<Value> {
  name: string;
  normalise: (value: unknown) => unknown;
  fits: (value: unknown) => value is Value;
  rule: string;
}

/** Whatever leaves the value in doubt is a problem: nothing is clamped or guessed. */
function readReply<Value>(
  reply: string,
  { name, normalise, fits, rule }: Reading<Value>,
): { ok: true; value: Value; reason: string } | Unreadable {
  const answer = reply.replace(THINKING, "").trim();
  if (answer === "") return unreadable("The judge gave no answer.");

  const { objects, rest } = findEmbeddedJson(answer);
  if (new RegExp(`["'](?:${name}|reason)["']\\s*:`).test(rest))
    return unreadable("The judge's verdict is cut off or is not valid JSON.");

  const verdicts = verdictsIn(objects, name);
  const decided = verdicts.filter((verdict) => verdict.valuesOf(name).length > 0);
  const values = [...new Set(decided.flatMap((verdict) => verdict.valuesOf(name)).map(normalise))];
  const [value, otherValue] = values;
  if (values.length === 0) {
    return unreadable(`The judge gave no ${name}. It said ${quote(firstReason(verdicts) ?? answer)}.`);
  }
  if (values.length > 1) {
    return unreadable(`The judge gave ${name}s that disagree: ${quote(value)} and ${quote(otherValue)}.`);
  }
  if (!fits(value)) return unreadable(`The judge's ${name} must be ${rule}, but it is ${quote(value)}.`);

  // Amid prose, a bare value may be a quotation from the output under test.
  const reason = firstReason(decided);
  if (reason === undefined && rest.replace(FENCE_OR_LIST, "").trim() !== "") {
    return unreadable(`The judge's reply mentions a ${name}, but holds no verdict with a reason.`);
  }
  return { ok: true, value, reason: cleanText(reason ?? "") };
}

export function readVerdict(reply: string): Verdict {
  const read = readReply(reply, {
    name: "score",
    normalise: asNumber,
    fits: (score): score is number => typeof score === "number" && score >= 0 && score <= 1,
    rule: "a number from 0 to 1",
  });
  return read.ok ? { ok: true, score: read.value, reason: read.reason } : read;
}

export function readPreference(reply: string): Preference {
  const read = readReply(reply, {
    name: "winner",
    normalise: (winner) => (typeof winner === "string" ? winner.trim().toLowerCase() : winner),
    fits: (winner): winner is PairWinner => PAIR_WINNERS.some((known) => known === winner),
    rule: '"first", "second" or "tie"',
  });
  return read.ok ? { ok: true, winner: read.value, reason: read.reason } : read;
}
