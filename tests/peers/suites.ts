import { stringify } from "csv-stringify/sync";
import { seededRandom } from "../../supabase/functions/_shared/domain/random.ts";

export const PROVIDER = "openai:chat:gpt-4.1-mini";

const random = seededRandom(process.env.ASSAY_FUZZ_SEED ?? "peers");
const pick = (items) => items[random.integer(0, items.length - 1)];
const some = (least, most, make) => Array.from({ length: random.integer(least, most) }, make);
const perhaps = (odds, fields) => (random.integer(1, odds) === 1 ? fields : {});

const WORDS = [
  "tea",
  "Tea",
  "rain",
  "maps",
  "Straße",
  "STRASSE",
  "İstanbul",
  "42",
  "3,50",
  "绿茶",
  "☕",
  "🙂",
  "don’t",
  "a.b",
];
const OUTPUTS = [
  () => pick(WORDS),
  () => some(2, 6, () => pick(WORDS)).join(pick([" ", ", ", "\n", "\u00a0", "  "])),
  () => ` ${pick(WORDS)} `,
  () => JSON.stringify({ drink: pick(WORDS), cups: random.integer(0, 3) }, null, pick([0, 1])),
  () => `Here: {"drink": "${pick(WORDS)}"} and {"cups": ${random.integer(0, 3)}}.`,
  () => pick(["[1, 2]", "null", "{}", '"tea"', "12.50"]),
];
const SCHEMA = { type: "object", required: ["cups"], properties: { cups: { type: "integer", minimum: 1 } } };
const PATTERNS = [
  "^tea",
  "\\d+",
  "^\\S+$",
  "^.{1,2}$",
  "a\\.b|rain$",
  "\\w\\s\\w",
  "[A-Z]{3,}",
  "tea(?!,)",
  "(\\w)\\1",
  "^[^\\s]+\\s",
];
const words = () => some(1, 3, () => pick(WORDS));

const CHECKS = {
  equals: (say) => ({ value: pick([say, say.trim(), pick(WORDS), 42, [1, 2], { drink: "tea", cups: 1 }]) }),
  contains: () => ({ value: pick([...WORDS, 42, "{{ word }}"]) }),
  icontains: () => ({ value: pick(WORDS) }),
  "contains-any": () => ({ value: pick([words(), words().join(", ")]) }),
  "contains-all": () => ({ value: words() }),
  "icontains-any": () => ({ value: words() }),
  "icontains-all": () => ({ value: pick([words(), '"3,50", tea']) }),
  "starts-with": () => ({ value: pick([...WORDS, "Here"]) }),
  regex: () => ({ value: pick(PATTERNS) }),
  "is-json": () => perhaps(2, { value: pick([SCHEMA, "file://schema.json"]) }),
  "contains-json": () => perhaps(2, { value: SCHEMA }),
  levenshtein: () => ({ value: pick(WORDS), ...perhaps(2, { threshold: random.integer(0, 4) }) }),
  "word-count": () => ({ value: pick([1, 3, { min: 2 }, { max: 2 }, { min: 2, max: 4 }]) }),
  "finish-reason": () => ({ value: pick(["stop", "length"]) }),
  latency: () => ({ threshold: 600_000 }),
  cost: () => ({ threshold: pick([1, 1e-9]) }),
};
const CODE = {
  javascript: () =>
    pick([
      { value: "output.length > 6" },
      { value: "JSON.parse(output).cups > 1" },
      { value: "const n = output.length; n / 20", threshold: 0.5 },
      {
        value:
          "const found = output.includes(context.vars.word);\nreturn { pass: found, score: 0.5, reason: 'x' };",
      },
      { value: "file://checks.cjs:isShort", config: { most: 4 } },
    ]),
  python: () =>
    pick([
      { value: "len(output.split()) > 2" },
      { value: "count = output.count('a')\nreturn count / 2", threshold: 0.5 },
      { value: "file://checks.py" },
    ]),
};

function assertion(kinds, say) {
  const type = pick(Object.keys(kinds));
  return {
    type: pick(["", "", "not-"]) + type,
    ...kinds[type](say),
    ...perhaps(4, { weight: pick([0, 0.5, 3]) }),
  };
}

function test(kinds) {
  const say = pick(OUTPUTS)();
  const set = () => ({
    type: "assert-set",
    assert: some(2, 3, () => assertion(kinds, say)),
    ...perhaps(2, { threshold: 0.5 }),
    ...perhaps(3, { weight: 2 }),
  });
  return {
    vars: { say, word: pick(WORDS) },
    assert: some(1, 2, () => (random.integer(1, 10) === 1 ? set() : assertion(kinds, say))),
    ...perhaps(4, { threshold: pick([0.3, 0.5, 0.9]) }),
  };
}

function csvCell() {
  const list = () =>
    words()
      .map((word) => `"${word}"`)
      .join(",");
  const not = pick(["", "not-"]);
  return pick([
    pick(WORDS),
    `${not}contains: ${pick(WORDS)}`,
    `${not}icontains:${pick(WORDS)}`,
    `${not}contains-any: ${list()}`,
    `${not}icontains-all:${list()}`,
    `${not}is-json`,
    `${not}regex:${pick(PATTERNS)}`,
    `levenshtein(2):${pick(WORDS)}`,
    `levenshtein:${pick(WORDS)}`,
    `starts-with: ${pick(WORDS)}`,
    "fn: output.length < 5",
    "note: not a type",
  ]);
}

const SUPPORT = {
  "schema.json": JSON.stringify(SCHEMA),
  "checks.cjs": "exports.isShort = (output, { config }) => output.length <= config.most;\n",
  "checks.py":
    "def get_assert(output, context):\n    return {'pass': context['vars']['word'] in output, 'score': 0.25, 'reason': 'x'}\n",
};

function suite(config, files = {}) {
  return {
    ...SUPPORT,
    ...files,
    "promptfooconfig.yaml": { prompts: ["Say: {{say}}"], providers: [PROVIDER], ...config },
  };
}

const many = (count, make) => some(count, count, make);

/** The stand-in answers with what follows "Say: ", so each suite decides its own outputs. */
export const SUITES = {
  checks: suite({
    defaultTest: { assert: [{ type: "not-icontains", value: "maps" }] },
    tests: many(240, () =>
      test({ ...CHECKS, regex: () => ({ value: pick(PATTERNS.filter((one) => !/\(/.test(one))) }) }),
    ),
  }),
  code: suite({ tests: many(80, () => test({ ...CODE, regex: CHECKS.regex, contains: CHECKS.contains })) }),
  csv: suite(
    { tests: "file://tests.csv" },
    {
      "tests.csv": stringify(
        many(80, () => ({
          say: pick(OUTPUTS)(),
          __expected1: csvCell(),
          __expected2: pick(["", csvCell()]),
          __threshold: pick(["", "", "0.5"]),
          __suffix: pick(["", "", " tea"]),
        })),
        { header: true },
      ),
    },
  ),
  templates: suite(
    {
      prompts: [
        "file://prompts.txt",
        "file://chat.json",
        "{% if tone == 'dry' %}Briefly. {% endif %}Say: {{ topic | upper }}{% for item in items %}, {{ item.name }}{% endfor %}",
      ],
      providers: [{ id: PROVIDER, config: { temperature: 0.3, max_tokens: 99 } }],
      defaultTest: "file://default.yaml",
      tests: [
        {
          vars: { tone: ["dry", "warm"], topic: ["rain", "tea", "maps"] },
          assert: [{ type: "icontains", value: "{{topic}}" }],
        },
        {
          vars: { topic: "file://notes/a*.txt", items: [{ name: "rain" }] },
          assert: [{ type: "contains", value: "rain" }],
        },
        { vars: { topic: "{{tone}} tea" }, assert: [{ $ref: "#/assertionTemplates/warm" }] },
        "file://more.yaml",
      ],
      scenarios: [
        {
          config: [{ vars: { tone: "dry" } }, { vars: { tone: "wet" } }],
          tests: [{ vars: { topic: "7", count: 7 }, assert: [{ type: "word-count", value: 1 }] }],
        },
      ],
      assertionTemplates: { warm: { type: "contains", value: "warm" } },
    },
    {
      "prompts.txt": 'Reply as {"a": 1} or {topic}. Say: {{ topic }}\n---\nSay: {{tone}}\n',
      "chat.json": JSON.stringify([
        { role: "system", content: "Be {{tone}}." },
        { role: "user", content: 'Say: "{{topic}}"' },
      ]),
      "default.yaml": { vars: { tone: "warm" }, assert: [{ type: "not-equals", value: "maps" }] },
      "more.yaml": [{ vars: { topic: "tea\n" }, assert: [{ type: "equals", value: "tea" }] }],
      "notes/a.txt": " rain today\n",
    },
  ),
  rubrics: suite({
    defaultTest: { options: { provider: PROVIDER } },
    tests: many(30, () => {
      const rubric = () => ({
        type: pick(["llm-rubric", "not-llm-rubric"]),
        value: `Mentions «${pick(["tea", "rain"])}»`,
      });
      return {
        vars: { say: pick(["tea", "rain", "tea in the rain", "maps"]) },
        assert: [...some(0, 2, rubric), { type: "word-count", value: { max: 3 } }],
      };
    }),
  }),
};
