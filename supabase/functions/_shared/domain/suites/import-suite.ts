import { readText } from "../files/decode.ts";
import { isVariableName } from "../prompts/template.ts";
import { Entry, readYamlEntry } from "./entry.ts";
import { importOpenAiEvals } from "./openai-evals.ts";
import { importPromptfoo, isPromptfooConfig } from "./promptfoo/import-promptfoo.ts";
import type { Surroundings } from "./promptfoo/reader.ts";
import { extensionOf, type Suite } from "./suite.ts";

/** Tests with no configuration get a prompt that only passes their variables on. */
async function importLoneTests(file: string, around: Surroundings): Promise<Suite> {
  const suite = await importPromptfoo(
    file.replace(/\.\w+$/, ""),
    new Entry({ tests: file }, () => file),
    around,
  );
  const inputs = suite.table.columns.filter(
    (name) => isVariableName(name) && !/^(assert|rubric|description|metadata_)/.test(name),
  );
  const content = inputs.map((name) => `{${name}}`).join("\n\n");
  const notes = [
    ...suite.notes,
    "The file holds no prompt, so one was made that sends the variables. Write your own in its place.",
  ];
  return { ...suite, prompts: [{ label: "Prompt", messages: [{ role: "user", content }] }], notes };
}

async function importByKind(file: string, fallbackName: string, around: Surroundings): Promise<Suite> {
  const extension = extensionOf(file);
  if (["csv", "tsv", "xlsx"].includes(extension)) return importLoneTests(file, around);
  if (/^[cm]?[jt]s$/.test(extension))
    throw new Error(`${file} is code. Write the configuration as YAML or JSON.`);
  const { text } = await readText(await around.files.read(file));
  if (extension === "jsonl") return importOpenAiEvals(file, text);
  const config = readYamlEntry(file, text);
  if (!isPromptfooConfig(config))
    throw new Error(`${file} is not a promptfoo configuration: it has neither providers nor tests.`);
  return importPromptfoo(fallbackName, config, around);
}

/** A promptfoo configuration, its tests as a table, or the JSON Lines of OpenAI Evals. `config` is the file, if it has been read. */
export async function importSuite(
  file: string,
  fallbackName: string,
  around: Surroundings,
  config?: Entry,
): Promise<Suite> {
  const suite = await (config
    ? importPromptfoo(fallbackName, config, around)
    : importByKind(file, fallbackName, around));
  const lacking = suite.table.rows.length === 0 ? "test" : suite.prompts.length === 0 ? "prompt" : undefined;
  if (lacking)
    throw new Error([`${file} has no ${lacking} that can be imported.`, ...suite.problems].join("\n"));
  return suite;
}
