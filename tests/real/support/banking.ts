import { outsideCsv } from "../../support/outside-data.ts";
import { createTask } from "../../support/runs.ts";
import { DEFAULT_PARAMETERS } from "../../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { MODEL } from "./fixtures.ts";

const all = outsideCsv("banking77/test.csv");
const count = Number(process.env.ASSAY_REAL_ROWS || 100);

export const INTENTS = [...new Set(all.map(({ category }) => category))];
/** The file is sorted by intent, so even steps through it meet every one. */
export const ROWS = Array.from(
  { length: count },
  (_, index) => all[Math.floor((index * all.length) / count)],
);
export const ROWS_CSV = [
  "text,category",
  ...ROWS.map(({ text, category }) => `"${text.replaceAll('"', '""')}",${category}`),
].join("\n");

const system = {
  role: "system",
  content: `Sort a bank customer's message. Reply with one of these intents and nothing else: ${INTENTS.join(", ")}`,
};
const question = (content) => ({ role: "user", content: `Message: ${content}\nIntent:` });
const examples = [
  ["I would like a different PIN.", "change_pin"],
  ["Please close my account for good.", "terminate_account"],
  ["The machine kept my card.", "card_swallowed"],
].flatMap(([text, content]) => [question(text), { role: "assistant", content }]);

export function promptOf(messages, parameters = {}) {
  return {
    ...MODEL,
    messages,
    parameters: { ...DEFAULT_PARAMETERS, temperature: 0, maxTokens: 16, ...parameters },
  };
}

/** What differs from row to row comes last, so the server reads the rest from its cache. */
export const PROMPTS = [
  promptOf([system, question("{text}")]),
  promptOf([system, ...examples, question("{text}")]),
];

/** It has no samples: each test brings them its own way. */
export function createSortingTask(user, prompts) {
  const evaluators = [
    { name: "Right", type: "exact", expected_column: "category" },
    { name: "Fitting", goal: "The output names what the customer wants.", ...MODEL },
  ];
  return createTask(user, { name: "Banking77", prompts, rows: [], evaluators });
}
