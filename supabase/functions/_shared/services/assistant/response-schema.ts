import { z } from "zod";
import type { Message } from "../../domain/prompts/prompt.ts";
import { type JsonSchema, strictModeProblem } from "../../domain/prompts/response-schema.ts";
import { ask, type Assistant, BrokenRule } from "./ask.ts";
import { MATERIAL_RULE, promptSection, sections, type TaskBrief, taskSection } from "./material.ts";

const FIELD_RULES = `Describe the answer as a list of fields; the JSON Schema is built from your list.
- If the prompt names fields or shows a JSON example, use exactly those names and add none. Otherwise use the fewest fields that \
carry what it asks for, named in snake_case.
- Put a field that explains or reasons before the field that concludes, since the model writes them in order.
- A description is an instruction to the model that fills the field: say what belongs there, with units or format, in one sentence.
- Give "choices" only for text from a closed set, spelled as in the prompt. Otherwise leave it empty.
- Set "nullable" where the input may not hold the value, so that the model need not invent one.
- Set "list" for several values of the type. "fields" is for the type "object" alone; otherwise leave it empty.`;

const DECIDING_BRIEFING = `You decide whether a prompt's answer should be held to a JSON Schema, and design it if so.

Set "structured" to true only when the prompt asks for JSON, or for several distinct values that a program will read, as in \
extraction or a label with a score. Set it to false, with no fields, when a person reads the answer (a reply, a summary, a \
translation, code) or when the answer is one bare label or number. A schema forced on those makes the answers worse, so when in \
doubt say false.

${FIELD_RULES}

${MATERIAL_RULE}`;

const DESIGNING_BRIEFING = `The author of a prompt wants its answer as JSON. You design that answer.

${FIELD_RULES}

${MATERIAL_RULE}`;

const SCALARS = ["string", "number", "integer", "boolean"] as const;
const innerField = z.object({
  name: z.string(),
  description: z.string(),
  type: z.enum(SCALARS),
  choices: z.array(z.string()),
  list: z.boolean(),
  nullable: z.boolean(),
});
const outerField = innerField.extend({ type: z.enum([...SCALARS, "object"]), fields: z.array(innerField) });
type Field = Omit<z.infer<typeof outerField>, "fields"> & { fields?: Field[] };

function valueSchema({ type, choices, fields = [] }: Field): JsonSchema {
  if (type === "object") return objectSchema(fields);
  const distinct = [...new Set(choices)];
  return type === "string" && distinct.length > 1 ? { type, enum: distinct } : { type };
}

function fieldSchema(field: Field): JsonSchema {
  const value = field.list ? { type: "array", items: valueSchema(field) } : valueSchema(field);
  // An empty list already says "none".
  const schema = field.nullable && !field.list ? { anyOf: [value, { type: "null" }] } : value;
  return { description: field.description, ...schema };
}

function objectSchema(fields: Field[]): JsonSchema {
  const named = fields.map((field) => [field.name.trim().replace(/\s+/g, "_"), fieldSchema(field)] as const);
  if (named.length === 0 || named.some(([name]) => name === ""))
    throw new BrokenRule("Every object needs at least one field, and every field a name.");
  const properties = Object.fromEntries(named);
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

function schemaText(fields: Field[]): string {
  const schema = objectSchema(fields);
  const problem = strictModeProblem(schema);
  if (problem) throw new BrokenRule(problem);
  return JSON.stringify(schema, null, 2);
}

export interface SchemaInput {
  task: TaskBrief;
  messages: Message[];
}

function request({ task, messages }: SchemaInput): {
  name: string;
  material: string;
  temperature: number;
  answerTokens: number;
} {
  const material = sections(taskSection(task), promptSection(messages));
  return { name: "response_schema", material, temperature: 0.2, answerTokens: 3000 };
}

/** The text of a strict schema, or null when the task does not call for structured output. */
export function schemaIfNeeded(assistant: Assistant, input: SchemaInput): Promise<string | null> {
  return ask(assistant, {
    ...request(input),
    briefing: DECIDING_BRIEFING,
    shape: z.object({ structured: z.boolean(), fields: z.array(outerField) }),
    read: ({ structured, fields }) => (structured ? schemaText(fields) : null),
  });
}

/** The text of a strict schema, for a user who has asked for one. */
export function designSchema(assistant: Assistant, input: SchemaInput): Promise<string> {
  return ask(assistant, {
    ...request(input),
    briefing: DESIGNING_BRIEFING,
    shape: z.object({ fields: z.array(outerField) }),
    read: ({ fields }) => schemaText(fields),
  });
}
