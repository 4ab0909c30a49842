import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import type { Message } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { type EvaluationFile, jsonSchemaText, type PromptFields } from "./schema.ts";

export type Files = Record<string, string | Uint8Array>;

/** With every prompt's messages in it. */
export type WholeEvaluation = Omit<EvaluationFile, "prompts"> & { prompts: PromptFields[] };

export const EVALUATION_FILE = "assay.yaml";
const SCHEMA_FILE = "assay.schema.json";

/** Editors with a YAML language server read this line. */
export const SCHEMA_LINE = `# yaml-language-server: $schema=${SCHEMA_FILE}\n`;

/** Text where a text file would give exactly these messages back, and otherwise JSON. */
function promptFile(messages: Message[]): [extension: string, contents: string] {
  const [first, ...others] = messages;
  const isPlain = first?.role === "user" && others.length === 0 && !/\r|\n\s*$|^\uFEFF/.test(first.content);
  return isPlain
    ? ["txt", `${first.content}\n`]
    : [
        "json",
        `${JSON.stringify(
          messages.map(({ id: _id, ...message }) => message),
          null,
          2,
        )}\n`,
      ];
}

/** An evaluation as files, with each prompt in one of its own. */
export function evaluationFiles(written: WholeEvaluation): Files {
  const files: Files = {};
  const prompts = written.prompts.map(({ messages = [], label = "prompt", ...settings }, index) => {
    const [extension, contents] = promptFile(messages);
    const name =
      label
        .toLowerCase()
        .replace(/\.\w+$/, "")
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "") || "prompt";
    const wanted = `prompts/${name}.${extension}`;
    const file = wanted in files ? `prompts/${name}.${index + 1}.${extension}` : wanted;
    files[file] = contents;
    return { label, file, ...settings };
  });
  return {
    [EVALUATION_FILE]:
      SCHEMA_LINE + stringify({ ...written, prompts }, { lineWidth: 0, aliasDuplicateObjects: false }),
    ...files,
  };
}

/** Writes all of them or, if one is in the way, none. */
export async function writeNewFiles(
  folder: string,
  files: Files,
  { force = false }: { force?: boolean },
): Promise<void> {
  const inTheWay = Object.keys(files)
    .map((name) => join(folder, name))
    .filter(existsSync);
  if (inTheWay.length > 0 && !force)
    throw new Error(`This would overwrite ${inTheWay.join(", ")}. Choose another folder, or add --force.`);
  for (const [name, contents] of Object.entries({ ...files, [SCHEMA_FILE]: jsonSchemaText() })) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), contents);
    console.log(`Wrote ${join(folder, name)}`);
  }
  console.log(`Next: assay eval ${join(folder, EVALUATION_FILE)}`);
}
