import { extname, relative } from "node:path";
import { variantLabel, withoutEmptyStarter } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { parseJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import type { TaskAnswer } from "../../supabase/functions/_shared/contract/tasks/task.ts";
import type { VariantAnswer } from "../../supabase/functions/_shared/contract/tasks/variant.ts";
import type { Flags } from "./flags.ts";
import { decodeUserText, readUserFile } from "./user-files.ts";

function fromVariant({ id, order, outputSchema, ...variant }: VariantAnswer): object {
  return { ...variant, label: variantLabel(order), variantId: id, output_schema: outputSchema };
}

/** Text is one user message. JSON is a list of messages, or a prompt as the API takes it. */
export async function parsePrompt(file: string, bytes: Buffer): Promise<object> {
  try {
    const text = await decodeUserText(file, bytes);
    if (text.trim() === "") throw new Error("The file is empty.");
    if (extname(file).toLowerCase() === ".json") {
      const value = parseJson(text) as object;
      return Array.isArray(value) ? { messages: value } : value;
    }
    // An editor's blank last lines and Git's line ends on Windows are not part of the prompt.
    return { messages: [{ role: "user", content: text.replace(/\r\n?/g, "\n").replace(/\n\s*$/, "") }] };
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
  }
}

/** What a file does not say comes from the deployed variant, or the first, so that only the words differ. */
async function fromFile(file: string, { promptVariants, selectedVariantId }: TaskAnswer): Promise<object> {
  const like = promptVariants.find(({ id }) => id === selectedVariantId) ?? promptVariants[0];
  const given = await parsePrompt(file, await readUserFile(file));
  const inherited = like && {
    ...("model" in given ? {} : { provider: like.provider, model: like.model }),
    parameters: like.parameters,
    ...("functions" in given
      ? {}
      : { functions: like.functions, tool_results: like.tool_results, max_steps: like.max_steps }),
    output_schema: like.outputSchema,
  };
  return { label: relative(".", file).slice(-100), ...inherited, ...given };
}

/** The variants and files that the flags name. A variant that is the baseline is always among them. */
export async function choosePrompts(
  task: TaskAnswer,
  { prompt: files = [], variant: letters = [], baseline }: Flags,
): Promise<object[]> {
  const letterOf = ({ order }: VariantAnswer): string => variantLabel(order);
  const known = task.promptVariants.map(letterOf);
  const unknown = letters.find((letter) => !known.includes(letter));
  if (unknown) throw new Error(`The task has no variant ${unknown}. It has: ${known.join(", ") || "none"}.`);

  // In a grid, a label goes on after the letter: "A · gpt-6-luna".
  const written = withoutEmptyStarter(task.promptVariants, ({ order }) => order).map(letterOf);
  const wanted = files.length + letters.length === 0 ? written : [...letters, baseline?.split(" · ")[0]];
  const variants = task.promptVariants.filter((variant) => wanted.includes(letterOf(variant)));
  const prompts = [
    ...variants.map(fromVariant),
    ...(await Promise.all(files.map((file) => fromFile(file, task)))),
  ];
  if (prompts.length === 0)
    throw new Error("The task has no prompts. Add one, or name a file with --prompt.");
  return prompts;
}
