import type { Random } from "./random.ts";

// Each "_" takes one of the request's topics. Topics are quoted, so any word class or language reads well.
const OPENINGS = [
  "The heart of this is _.",
  "In short, it comes down to _.",
  "Here is how I would approach _.",
  "You mention _, so I will start there.",
  "The most useful place to begin is _.",
  "There are a few things worth saying about _.",
  "This looks like a question about _.",
];

const POINTS = [
  "Check the details around _ before changing anything else.",
  "It helps to treat _ and _ as separate questions.",
  "Most of the difficulty with _ goes away once the goal is clear.",
  "A concrete example of _ would settle most of the doubt.",
  "Keep a short record of _, so that it is easy to follow up.",
  "If time is short, put _ ahead of _.",
  "The usual mistake is to overlook _.",
  "What holds for _ often holds for _ as well.",
  "The simplest reading of _ is usually the right one.",
  "Confirm _ first, because the rest depends on it.",
  "Expect _ to take a little longer than it seems.",
  "The part about _ matters more than it first appears.",
];

const CLOSINGS = [
  "That should be enough to move forward.",
  "Tell me more about _ and I can be more specific.",
  "If that does not settle it, look at _ again.",
  "Start small, and adjust once you see the result.",
  "I can go deeper on _ if that would help.",
];

const REMARKS = [
  "It deals with _ directly, and says less about _.",
  "The treatment of _ is clear, though it could be more specific.",
  "It stays close to _ and adds little beyond that.",
  "The main point is _, with some supporting detail on _.",
  "It touches on _, but leaves _ open.",
  "Most of the weight rests on _.",
  "The link between _ and _ is stated plainly.",
  "More detail on _ would round it out.",
];

export interface Writer {
  topic(): string;
  /** One sentence that can stand alone in a field of a JSON answer. */
  remark(): string;
  /** A whole reply that makes this many points. */
  answer(points: number): string;
}

export function createWriter(topics: string[], random: Random): Writer {
  const candidates = topics.length > 0 ? topics : ["your request", "the next step"];
  let unused: string[] = [];

  function topic(): string {
    if (unused.length === 0) unused = random.shuffle(candidates);
    return unused.pop() ?? "";
  }

  function fill(sentence: string): string {
    return sentence.replaceAll("_", () => `“${topic()}”`);
  }

  function fitting(sentences: string[]): string[] {
    return sentences.filter((sentence) => sentence.split("_").length - 1 <= candidates.length);
  }

  function remark(): string {
    return fill(random.pick(fitting(REMARKS)));
  }

  function answer(points: number): string {
    const opening = fill(random.pick(OPENINGS));
    const body = random.shuffle(fitting(POINTS)).slice(0, points).map(fill);
    const closing = fill(random.pick(CLOSINGS));
    if (points < 3) return [opening, ...body, closing].join(" ");
    const list = body.map((point, index) => `${index + 1}. ${point}`).join("\n");
    return [opening, random.fraction() < 0.5 ? list : body.join(" "), closing].join("\n\n");
  }

  return { topic, remark, answer };
}
