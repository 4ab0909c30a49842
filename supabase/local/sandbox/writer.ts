import type { Random } from "../../functions/_shared/domain/random.ts";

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

const INSTRUCTIONS = [
  "Pay close attention to _.",
  "Keep the answer short, and lead with _.",
  "If _ is unclear, say so instead of guessing.",
  "Weigh _ against _ before you answer.",
  "Use plain words when you explain _.",
  "Leave out anything that does not bear on _.",
];

const GREETINGS = [
  "",
  "Hello. ",
  "Quick question. ",
  "Sorry to write again. ",
  "This is urgent. ",
  "Good morning. ",
];
const REQUESTS = [
  "Could you help me with _?",
  "I have been waiting a week for news about _.",
  "Something is wrong with _, and I cannot tell what.",
  "What is the difference between _ and _?",
  "I was told that _ was settled, but it is not.",
  "Is there a simpler way to handle _?",
  "My colleague asked about _ and I had no answer.",
];
const AFTERTHOUGHTS = [
  "",
  " Thanks!",
  " I need this by Friday.",
  " It worked last month.",
  " Nothing I tried has helped.",
  " No rush.",
];

export interface Writer {
  topic(): string;
  /** One sentence that can stand alone in a field of a JSON answer. */
  remark(): string;
  /** A few words that can name something. */
  title(): string;
  /** Two sentences that tell someone what to do. */
  instruction(): string;
  /** A short message, as a customer might write it. */
  request(): string;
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

  function title(): string {
    return topic().replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  }

  function instruction(): string {
    return random.shuffle(fitting(INSTRUCTIONS)).slice(0, 2).map(fill).join(" ");
  }

  function request(): string {
    return random.pick(GREETINGS) + fill(random.pick(fitting(REQUESTS))) + random.pick(AFTERTHOUGHTS);
  }

  function answer(points: number): string {
    const opening = fill(random.pick(OPENINGS));
    const body = random.shuffle(fitting(POINTS)).slice(0, points).map(fill);
    const closing = fill(random.pick(CLOSINGS));
    if (points < 3) return [opening, ...body, closing].join(" ");
    const list = body.map((point, index) => `${index + 1}. ${point}`).join("\n");
    return [opening, random.fraction() < 0.5 ? list : body.join(" "), closing].join("\n\n");
  }

  return { topic, remark, title, instruction, request, answer };
}
