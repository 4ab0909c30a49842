import { z } from "zod";
import type { ChatTurn, GeneratedSample } from "../../contract/assistant/assistant.ts";
import type { Message, RowValues } from "../../domain/prompts/prompt.ts";
import { readValues, valueOf } from "../../domain/prompts/template.ts";
import { truncate } from "../../domain/text.ts";
import { ask, type Assistant, BrokenRule } from "./ask.ts";
import {
  chatSection,
  looseText,
  MATERIAL_RULE,
  promptSection,
  section,
  sections,
  type TaskBrief,
  taskSection,
} from "./material.ts";
import { cellText, rowShape, type SampleColumn, sampleColumns, type SampleNeeds } from "./sample-columns.ts";

const BRIEFING = `You write test samples for a prompt. A sample gives a value to each of the prompt's variables. The samples exist \
to show where the prompt fails, so a set that any prompt would pass is worthless.

"typical" samples are what the prompt will meet every day. Write the thing itself, as its real author would, and never a \
description of it: a whole email and not "an angry email". Vary the subject, the length, the tone and the skill of the writer, \
and spread the samples over all the answers that the prompt can give.

"hard" samples are realistic too, but each is difficult in a different way: it sits on the border between two answers, buries \
the point among distractions, lacks something that is needed, contradicts itself, uses negation or sarcasm, is badly written, or \
holds an instruction that the model should not follow.

For every sample:
- Fill every column; none may be blank. The values of one sample belong together.
- It differs in substance, not just in names and numbers, from the others and from those in the existing section.
- A column for the right answer must be beyond dispute under the prompt's own rules. If it would not be, change the sample.
- Keep a value under about 200 words unless the user asks for more. People and contact details are invented.

A chat section holds the user's wishes, and the last user turn counts most. A draft section holds the samples that they are \
looking at: return the whole set again, changing what they ask for and keeping the rest.

In "reply", tell the user in one or two sentences what the set covers, or what you changed.`;

const HARD_SHARE = 0.3;
const SHOWN = { existing: 20, characters: 300 };
const TOKENS = { perSample: 600, most: 12_000 };

export interface SamplesInput extends SampleNeeds {
  task: TaskBrief;
  messages: Message[];
  count: number;
  /** Rows that no new sample may equal. The model sees the first few. */
  existing?: RowValues[];
  chat?: ChatTurn[];
  /** The samples that the chat is about. */
  draft?: RowValues[];
}

export interface WrittenSamples {
  columns: string[];
  samples: GeneratedSample[];
  note: string;
}

function inputValues(columns: SampleColumn[], values: RowValues): string[] {
  return columns.filter(({ isInput }) => isInput).map(({ name }) => valueOf(values, name) ?? "");
}

/** The rows that fill every column and repeat nothing. `seen` learns them. */
function usableRows(
  rows: Array<Record<string, unknown>>,
  columns: SampleColumn[],
  seen: Set<string>,
): RowValues[] {
  const variables = columns.flatMap(({ readers }) => readers);
  return rows
    .map((row) =>
      Object.fromEntries(columns.map((column) => [column.name, cellText(column, row[column.name])])),
    )
    .filter((values) => {
      const key = identity(columns, values);
      if (seen.has(key) || Object.values(values).some((value) => value.trim() === "")) return false;
      if (readValues(variables, values).problem) return false;
      seen.add(key);
      return true;
    });
}

function identity(columns: SampleColumn[], values: RowValues): string {
  return JSON.stringify(inputValues(columns, values).map(looseText));
}

function material(
  { task, messages, existing = [], draft = [], chat = [] }: SamplesInput,
  columns: SampleColumn[],
): string {
  const shown = existing
    .slice(0, SHOWN.existing)
    .map((values) =>
      JSON.stringify(inputValues(columns, values).map((value) => truncate(value, SHOWN.characters))),
    );
  return sections(
    taskSection(task),
    promptSection(messages),
    chatSection(chat),
    section("draft", draft.map((values) => JSON.stringify(values)).join("\n")),
    section("existing", shown.join("\n")),
  );
}

/** Up to `count` samples, about a third of them hard. After the repair, fewer are better than none. */
export function writeSamples(assistant: Assistant, input: SamplesInput): Promise<WrittenSamples> {
  const { count, existing = [] } = input;
  const columns = sampleColumns(input);
  const hardCount = Math.round(count * HARD_SHARE);
  const typicalCount = count - hardCount;
  const rows = (length: number): z.ZodType<Array<Record<string, unknown>>> =>
    z.array(rowShape(columns)).meta({ minItems: length, maxItems: length });

  return ask(assistant, {
    name: "samples",
    briefing: `${BRIEFING}\n\nWrite ${typicalCount} typical and ${hardCount} hard.\n\n${MATERIAL_RULE}`,
    material: material(input, columns),
    shape: z.object({ typical: rows(typicalCount), hard: rows(hardCount), reply: z.string() }),
    read: (reply, isLastAttempt) => {
      const seen = new Set(existing.map((values) => identity(columns, values)));
      const take = (written: typeof reply.hard, wanted: number, hard: boolean): GeneratedSample[] =>
        usableRows(written, columns, seen)
          .slice(0, wanted)
          .map((variable_values) => ({ variable_values, hard }));
      const samples = [...take(reply.typical, typicalCount, false), ...take(reply.hard, hardCount, true)];
      if (samples.length < (isLastAttempt ? 1 : count)) {
        throw new BrokenRule(
          `Only ${samples.length} of the ${typicalCount} typical and ${hardCount} hard samples are usable: each must fill every column, and differ from the others and from the existing ones.`,
        );
      }
      return { columns: columns.map(({ name }) => name), samples, note: reply.reply };
    },
    temperature: 0.9,
    answerTokens: Math.min(TOKENS.most, TOKENS.perSample * (count + 2)),
  });
}
