import { asText } from "../datasets/sample-value.ts";
import { isJsonObject, stringifyJson, tryParseJson } from "../exact-json.ts";
import type { Message } from "../prompts/prompt.ts";
import { escapeVariables } from "../prompts/template.ts";
import { messageOf } from "../text.ts";
import { readChat, rolesOf } from "./chat.ts";
import { RowBuilder } from "./row-builder.ts";
import { commonest, type Suite } from "./suite.ts";

interface Sample {
  place: string;
  messages: Message[];
  ideals: unknown[];
  others: Record<string, unknown>;
}

function readSample(line: string, place: string): Sample {
  const value = tryParseJson(line);
  const fields = isJsonObject(value) && isJsonObject(value.item) ? value.item : value;
  if (!isJsonObject(fields)) throw new Error("It is not a JSON object.");
  const { input, ideal, ...others } = fields;
  const ideals = [ideal ?? []].flat();
  if (input === undefined || ideals.length === 0) throw new Error('It needs an "input" and an "ideal".');
  const messages = readChat(typeof input === "string" ? [{ role: "user", content: input }] : input);
  return { place, messages, ideals, others };
}

/** What all samples say alike is the prompt. The rest, and always the last message, comes from the rows. */
function promptOf(samples: Sample[], shape: Message[], rows: RowBuilder): Message[] {
  return shape.map(({ role, content }, index) => {
    const texts = samples.map(({ messages }) => messages[index]?.content ?? "");
    const isLast = index === shape.length - 1;
    if (!isLast && texts.every((text) => text === content))
      return { role, content: escapeVariables(content, []) };
    return { role, content: `{${rows.add(isLast ? "input" : `${role}_${index + 1}`, texts)}}` };
  });
}

/** Lines of `{"input": messages or text, "ideal": text or list}`. */
export function importOpenAiEvals(name: string, text: string): Suite {
  const problems: string[] = [];
  const all = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const place = `${name}:${index + 1}`;
    try {
      return line.trim() === "" ? [] : [readSample(line, place)];
    } catch (error) {
      problems.push(`${place}: ${messageOf(error)}`);
      return [];
    }
  });
  const shape = commonest(all, ({ messages }) => rolesOf(messages))?.messages;
  if (!shape)
    throw new Error(`${problems[0] ?? `${name} is empty.`} Any other table can be a dataset as it is.`);
  const samples = all.filter(({ place, messages }) => {
    if (rolesOf(messages) === rolesOf(shape)) return true;
    problems.push(
      `${place}: Its messages are (${rolesOf(messages)}), and the prompt's are (${rolesOf(shape)}).`,
    );
    return false;
  });

  const rows = new RowBuilder(samples.length);
  const messages = promptOf(samples, shape, rows);
  const ideal = rows.add(
    "ideal",
    samples.map(({ ideals }) => stringifyJson(ideals)),
  );
  for (const key of new Set(samples.flatMap(({ others }) => Object.keys(others))))
    rows.add(
      key,
      samples.map(({ others }) => asText(others[key])),
    );
  return {
    name: name.replace(/\.\w+$/, ""),
    prompts: [{ label: "Prompt", messages }],
    models: [],
    evaluators: [{ name: "Ideal", type: "exact", expected_column: ideal, options: { any_of: true } }],
    table: rows.toTable(),
    jsonColumns: [ideal],
    problems,
    notes: [
      "The file does not say how it was graded. An output passes here when it equals one of the ideal answers. For an answer within a longer text, change the evaluator's type to contains.",
    ],
  };
}
