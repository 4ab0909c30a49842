import { z } from "zod";
import { mapTemplates } from "../../domain/evaluators/evaluator-template.ts";
import { type Kpi, evaluatorProblem, evaluatorSchema } from "../../domain/evaluators/evaluator.ts";
import { type Message, requiredColumns, type ResponseFormat } from "../../domain/prompts/prompt.ts";
import { escapeVariables } from "../../domain/prompts/template.ts";
import { possibleColumns } from "../../domain/prompts/variable-columns.ts";
import { ask, type Assistant, BrokenRule } from "./ask.ts";
import {
  type Goal,
  goalsSection,
  looseText,
  MATERIAL_RULE,
  promptSection,
  section,
  sections,
  type TaskBrief,
  taskSection,
} from "./material.ts";

const BRIEFING = `You decide how the outputs of a prompt will be scored, so that its author can tell a better prompt from a worse one.

"judged" holds two or three goals. For each, a judge model reads one input and one output and gives a score from 0 to 1.
- Take the goals from what would make an output useless or harmful in this task, the most important first. "Quality" and \
"Helpfulness" are too vague to tell two prompts apart.
- Each goal measures one thing, overlaps no other, and can be decided from the input and the output alone.
- "name" is one to three words. "goal" is one sentence that says what a good output does. "instructions" says what earns 1, what \
earns about 0.5 and what earns 0, in terms that the judge can observe.
- Judge the result and not the method, since other prompts for the same task are scored by the same goals.

"checks" are run by code. They are free and exact, so prefer a check to a judged goal wherever one fits, and never judge what a \
check covers. An empty list is right for most open-ended writing.
- exact: the whole output is one label or short value, with a single right answer for each sample.
- number: the answer is a number, with a single right value for each sample.
- json_fields: the output is JSON, and some of its fields have a single right value for each sample.
- contains, excludes: every output must hold, or must never hold, the literal text in "value".
- max_words, max_characters: the prompt sets a limit, whose digits go in "value".
Use at most one of the first three, and leave their "value" empty. In "evidence", copy the words of the prompt that call for the \
check, letter for letter; a check with no such words is thrown away. Validity of JSON is checked already.

In "goal", "instructions" and "value", a variable of the prompt, written in braces as the prompt writes it, is replaced by each \
sample's value.

Repeat nothing from an existing-goals section.

${MATERIAL_RULE}`;

const MOST = { judged: 3, checks: 3 };
const checkShape = z.object({
  evidence: z.string(),
  type: z.enum(["exact", "number", "json_fields", "contains", "excludes", "max_words", "max_characters"]),
  value: z.string(),
  name: z.string(),
});
const shape = z.object({
  checks: z.array(checkShape),
  judged: z
    .array(z.object({ name: z.string(), goal: z.string(), instructions: z.string() }))
    .meta({ minItems: 2, maxItems: MOST.judged }),
});
type Proposal = z.input<typeof evaluatorSchema>;

export interface GoalsInput {
  task: TaskBrief;
  messages: Message[];
  /** Text when absent. */
  format?: { response_format: ResponseFormat; response_schema: string };
  existing?: Goal[];
  /** Where right answers are, or will be. Null when there are none, which rules out the checks that need them. */
  expectedColumn?: string | null;
}

export const FORMAT_CHECKS: Record<ResponseFormat, Proposal[]> = {
  text: [],
  json: [{ name: "Valid JSON", type: "json" }],
  schema: [{ name: "Matches the schema", type: "schema" }],
};

/** A JSON answer never equals a bare label or number. */
export function needsBareAnswer(checkType: string): boolean {
  return checkType === "exact" || checkType === "number";
}

/** A name for the column of right answers that no variable has. */
export function expectedColumnFor(messages: Message[]): string {
  const taken = possibleColumns(requiredColumns(messages));
  let name = "expected";
  while (taken.includes(name)) name += "_answer";
  return name;
}

function toProposal({ type, name, value }: z.infer<typeof checkShape>, column: string | null): Proposal {
  if (type === "contains" || type === "excludes")
    return { name, type: "contains", options: { text: value, negate: type === "excludes" } };
  if (type === "max_words" || type === "max_characters")
    return { name, type: "length", options: { unit: type.slice("max_".length), max: parseInt(value, 10) } };
  return { name, type, expected_column: column };
}

/** Only the prompt's variables are sure to be in the samples. Any other name in braces is made plain text. */
function usable(proposals: Proposal[], messages: Message[]): Kpi[] {
  const known = requiredColumns(messages);
  return proposals
    .map((proposal) =>
      mapTemplates({ ...proposal, type: proposal.type ?? "judge" }, (text) => escapeVariables(text, known)),
    )
    .flatMap((proposal) => evaluatorSchema.safeParse(proposal).data ?? [])
    .filter((kpi) => !evaluatorProblem(kpi));
}

function readChecks(proposed: Array<z.infer<typeof checkShape>>, input: GoalsInput): Kpi[] {
  const { messages, format, expectedColumn = expectedColumnFor(messages) } = input;
  const replyFormat = format?.response_format ?? "text";
  const prompt = looseText(messages.map(({ content }) => content).join(" "));
  const grounded = proposed
    .filter(({ evidence }) => evidence.trim() !== "" && prompt.includes(looseText(evidence)))
    .filter(({ type }) => replyFormat === "text" || !needsBareAnswer(type));
  const checks = usable(
    grounded.map((check) => toProposal(check, expectedColumn)),
    messages,
  );
  // The column can hold only one kind of answer.
  const reference = checks.find((check) => check.expected_column);
  const kept = checks.filter((check) => !check.expected_column || check === reference).slice(0, MOST.checks);
  return [...kept, ...usable(FORMAT_CHECKS[replyFormat], messages)];
}

function readGoals({ judged, checks }: z.infer<typeof shape>, input: GoalsInput): Kpi[] {
  const goals = usable(
    judged.filter(({ goal }) => goal.trim() !== ""),
    input.messages,
  ).slice(0, MOST.judged);
  const names = new Set(input.existing?.map(({ name }) => looseText(name)));
  const fresh = [...goals, ...readChecks(checks, input)].filter(({ name }) => {
    const isNew = !names.has(looseText(name));
    names.add(looseText(name));
    return isNew;
  });
  if (fresh.length === 0) throw new BrokenRule("It holds no new goal with a name and a sentence.");
  return fresh;
}

/** Judged goals first, then the free checks that the prompt gives grounds for. */
export function proposeGoals(assistant: Assistant, input: GoalsInput): Promise<Kpi[]> {
  const { task, messages, format, existing = [] } = input;
  return ask(assistant, {
    name: "goals",
    briefing: BRIEFING,
    material: sections(
      taskSection(task),
      promptSection(messages),
      section("response-schema", format?.response_format === "schema" ? format.response_schema : ""),
      goalsSection(existing, "existing-goals"),
    ),
    shape,
    read: (reply) => readGoals(reply, input),
    temperature: 0.3,
    answerTokens: 2000,
  });
}
