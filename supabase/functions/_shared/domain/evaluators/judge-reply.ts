import { findEmbeddedJson, JsonMembers } from "./embedded-json.ts";
import { cleanText, truncate } from "../text.ts";

export type Verdict = { ok: true; score: number; reason: string } | { ok: false; problem: string };

// Some servers leave a reasoning model's drafts at the head of its reply.
const THINKING = /^\s*<think>.*?(?:<\/think>|$)/s;
const VERDICT_KEY = /["'](?:score|reason)["']\s*:/;
const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;
const FENCE_OR_LIST = /```(?:json)?|[[\],]/gi;
const LONGEST_QUOTE = 200;

function unreadable(problem: string): Verdict {
  return { ok: false, problem: cleanText(problem) };
}

/** A verdict may sit inside a wrapper, but what sits inside a verdict is only one of its other keys. */
function verdictsIn(value: unknown): JsonMembers[] {
  if (Array.isArray(value)) return value.flatMap(verdictsIn);
  if (!(value instanceof JsonMembers)) return [];
  if (value.entries.some(([key]) => key === "score" || key === "reason")) return [value];
  return value.entries.flatMap(([, member]) => verdictsIn(member));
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

/** Reads a judge's reply. Whatever leaves the score in doubt is a problem: nothing is clamped or guessed. */
export function readVerdict(reply: string): Verdict {
  const answer = reply.replace(THINKING, "").trim();
  if (answer === "") return unreadable("The judge gave no answer.");

  const { objects, rest } = findEmbeddedJson(answer);
  if (VERDICT_KEY.test(rest)) return unreadable("The judge's verdict is cut off or is not valid JSON.");

  const verdicts = verdictsIn(objects);
  const scored = verdicts.filter((verdict) => verdict.valuesOf("score").length > 0);
  const scores = [...new Set(scored.flatMap((verdict) => verdict.valuesOf("score")).map(asNumber))];
  const [score, otherScore] = scores;
  if (scores.length === 0) {
    return unreadable(`The judge gave no score. It said ${quote(firstReason(verdicts) ?? answer)}.`);
  }
  if (scores.length > 1) {
    return unreadable(`The judge gave scores that disagree: ${quote(score)} and ${quote(otherScore)}.`);
  }
  if (typeof score !== "number" || score < 0 || score > 1) {
    return unreadable(`The judge's score must be a number from 0 to 1, but it is ${quote(score)}.`);
  }

  // Amid prose, a bare score may be a quotation from the output under test.
  const reason = firstReason(scored);
  if (reason === undefined && rest.replace(FENCE_OR_LIST, "").trim() !== "") {
    return unreadable("The judge's reply mentions a score, but holds no verdict with a reason.");
  }
  return { ok: true, score, reason: cleanText(reason ?? "") };
}
