import { evaluatorVariables, mapTemplates } from "../evaluators/evaluator-template.ts";
import { isJsonObject } from "../exact-json.ts";
import { INPUT_COLUMN, type Message, promptVariables } from "../prompts/prompt.ts";
import { columnFor, isVariableName, renameVariables } from "../prompts/template.ts";
import { chosenReading } from "../prompts/variable-columns.ts";
import {
  isSameName,
  namesOf,
  type ReadDataset,
  readersOf,
  type ReadingEvaluator,
  type ReadingTask,
  type ReadingVariant,
  readsColumn,
} from "./readers.ts";

/** The tasks and datasets that share a name, and so must change it together. */
export interface Reach {
  tasks: ReadingTask[];
  datasets: ReadDataset[];
}

export interface Rename {
  from: string;
  to: string;
}

/** The argument of `apply_rename`. */
export interface RenamePlan {
  to: string;
  variants: ReadingVariant[];
  /** `options` holds only those that change. */
  evaluators: ReadingEvaluator[];
  variables: Array<{ task_id: string; index: number; from: string }>;
  datasets: Array<{ id: string; from: string }>;
}

/** What each of the task's variables is called afterwards. A path keeps its steps. */
function renamerFor(task: ReadingTask, { from, to }: Rename): (variable: string) => string {
  const names = namesOf(task);
  return (variable) =>
    readsColumn(variable, from, names) ? to + variable.slice(from.normalize().length) : variable;
}

/** Whether every variable still reads the values that it read: a name with a dot can take over a path. */
function keepsMeaning(task: ReadingTask, rename: Rename): boolean {
  const { columns, declared } = namesOf(task);
  const renamed = (name: string): string => (isSameName(name, rename.from) ? rename.to : name);
  const newName = renamerFor(task, rename);
  const after = [...columns.map(renamed), rename.to];
  return [
    ...task.variants.flatMap(({ messages, tools }) => promptVariables(messages, tools)),
    ...task.evaluators.flatMap(evaluatorVariables),
  ].every((variable) =>
    isSameName(
      chosenReading(newName(variable), after, declared.map(renamed)).column,
      renamed(chosenReading(variable, columns, declared).column),
    ),
  );
}

function taskProblem(task: ReadingTask, rename: Rename): string | undefined {
  const { from, to } = rename;
  const [old, rival] = [readersOf(task, from), readersOf(task, to)];
  if (rival.variants.length + rival.evaluators.length > 0 || (rival.isDeclared && old.isDeclared)) {
    return `The task "${task.name}" already uses "${to}" for something else.`;
  }
  const names = namesOf(task);
  const isVariable =
    old.isDeclared ||
    old.variants.length > 0 ||
    old.evaluators.flatMap(evaluatorVariables).some((name) => readsColumn(name, from, names));
  if (isVariable && !isVariableName(to)) {
    return `The task "${task.name}" has {${from}} as a variable. Its name takes letters, digits, _, -, . and spaces, but not digits alone.`;
  }
  return keepsMeaning(task, rename)
    ? undefined
    : `In the task "${task.name}", "${to}" would be mistaken for a path into another column.`;
}

/** Why the rename would change what is sent or lose values, as a sentence. */
export function renameProblem({ tasks, datasets }: Reach, rename: Rename): string | undefined {
  if (isSameName(rename.from, rename.to)) return "That is its name already.";
  const crowded = datasets.find(({ columns }) => columnFor(rename.to, columns) !== undefined);
  if (crowded) return `The dataset "${crowded.name}" already has a column "${rename.to}".`;
  return tasks.map((task) => taskProblem(task, rename)).find((problem) => problem !== undefined);
}

function renameMessages(messages: Message[], newName: (variable: string) => string, to: string): Message[] {
  // A prompt with no variables is sent `input` as its last message, which it must now ask for by name.
  if (promptVariables(messages).length === 0 && newName(INPUT_COLUMN) === to)
    return [...messages, { role: "user", content: `{${to}}` }];
  return messages.map((message) => ({ ...message, content: renameVariables(message.content, newName) }));
}

function planTask(
  task: ReadingTask,
  rename: Rename,
): Pick<RenamePlan, "variants" | "evaluators" | "variables"> {
  const { from, to } = rename;
  const { variants, evaluators } = readersOf(task, from);
  const newName = renamerFor(task, rename);
  const declared: unknown[] = Array.isArray(task.variables) ? task.variables : [];
  return {
    variants: variants.map((variant) => ({
      ...variant,
      messages: renameMessages(variant.messages, newName, to),
      tools: variant.tools.map((tool) => ({
        ...tool,
        result: tool.result && renameVariables(tool.result, newName),
      })),
    })),
    evaluators: evaluators.map((evaluator) => {
      const { options, ...renamed } = mapTemplates(evaluator, (text) => renameVariables(text, newName));
      return {
        ...renamed,
        options: options !== evaluator.options && isJsonObject(options) ? { text: options.text } : {},
        expected_column: isSameName(evaluator.expected_column ?? "", from) ? to : evaluator.expected_column,
      };
    }),
    variables: declared.flatMap((entry, index) =>
      isJsonObject(entry) && typeof entry.name === "string" && isSameName(entry.name.trim(), from)
        ? [{ task_id: task.id, index, from: entry.name }]
        : [],
    ),
  };
}

export function planRename({ tasks, datasets }: Reach, rename: Rename): RenamePlan {
  const planned = tasks.map((task) => planTask(task, rename));
  return {
    to: rename.to,
    variants: planned.flatMap(({ variants }) => variants),
    evaluators: planned.flatMap(({ evaluators }) => evaluators),
    variables: planned.flatMap(({ variables }) => variables),
    datasets: datasets.map(({ id, columns }) => ({
      id,
      from: columnFor(rename.from, columns) ?? rename.from,
    })),
  };
}
