const FUNCTION_WORDS = new Set(
  `a about after again all also always am an and any are as at be because been before being but by can cannot
  could did do does each few for from get give got had has have he hello her here hi him his how i if in into is
  it its just like make may me more most much must my need never no not now of off on once one only or other our
  out over please she should so some still such tell than thanks that the their them then there these they this
  those to too up us use very want was we were what when where which while who why will with would yet you your`.split(
    /\s+/,
  ),
);

const MARKUP = /<\/?[\w-]+[^<>]{0,80}>/g;
// Headings, rules and fences such as "## Input", "[part 2] starts" or "--- END ---" frame a text, and are not about it.
const FRAME_LINE = /^(?:\[[^\]\n]{1,30}\]|#{1,6} |[-=*<>`]{3}).{0,60}$/gm;
const PLACEHOLDER = /\{[^{}"\n]{1,60}\}/g;
const WORD_OR_BREAK = /\p{L}[\p{L}\p{M}\p{N}'’-]{0,23}|[^\p{L} ]/gu;
const CHARACTERS_READ = 4000;
const WORDS_IN_A_TOPIC = 3;
const MOST_TOPICS = 5;

function carriesMeaning(word: string): boolean {
  return (
    word.length > 1 && !/['’]/.test(word) && /^\p{L}/u.test(word) && !FUNCTION_WORDS.has(word.toLowerCase())
  );
}

/** A text's main runs of content words, such as "replacement card". Repeated and longer ones come first. */
export function findTopics(text: string): string[] {
  const weights = new Map<string, number>();
  const prose = text
    .slice(0, CHARACTERS_READ)
    .replace(MARKUP, "\n")
    .replace(FRAME_LINE, "")
    .replace(PLACEHOLDER, "\n");
  const words = prose.match(WORD_OR_BREAK) ?? [];
  let run: string[] = [];
  for (const word of [...words, "."]) {
    const belongs = carriesMeaning(word);
    if (run.length > 0 && (!belongs || run.length === WORDS_IN_A_TOPIC)) {
      const topic = run.join(" ");
      weights.set(topic, (weights.get(topic) ?? run.length / 2) + 1);
      run = [];
    }
    if (belongs) run.push(word);
  }
  return [...weights]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_TOPICS)
    .map(([topic]) => topic);
}
