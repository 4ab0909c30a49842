import { basename, dirname, relative, resolve } from "node:path";
import type { Table } from "../../supabase/functions/_shared/domain/files/table.ts";
import { Entry, readYamlEntry } from "../../supabase/functions/_shared/domain/suites/entry.ts";
import { readUserText } from "../eval/user-files.ts";
import { checked, mistake } from "./mistakes.ts";
import { type EvaluationFile, evaluationFileSchema } from "./schema.ts";

/** An evaluation file that has been read and checked. The files that it names have not. */
export interface Evaluation {
  path: string;
  /** What its paths are relative to. */
  folder: string;
  name: string;
  text: string;
  written: EvaluationFile;
  /** For the places of mistakes. */
  entry: Entry;
  /** The rows, when it is another tool's file. */
  table?: Table;
}

interface Options {
  skipUnsupported?: boolean;
  /** What messages call the file. */
  shownAs?: string;
  /** It is a copy from an earlier commit, so nothing is said about its import. */
  isEarlier?: boolean;
}

function nameOf(path: string): string {
  const file = basename(path).replace(/\.\w+$/, "");
  return ["assay", "promptfooconfig"].includes(file) ? basename(dirname(path)) || file : file;
}

export async function readEvaluation(
  file: string,
  { skipUnsupported, shownAs, isEarlier }: Options = {},
): Promise<Evaluation> {
  const path = resolve(file);
  const shown = shownAs ?? relative(".", path);
  const text = await readUserText(path, shown);
  const entry = readYamlEntry(shown, text);
  const found = { path, folder: dirname(path), text };

  if (!entry.at("dataset").isSet && !entry.at("evaluators").isSet && entry.keys.length > 0) {
    const { isPromptfooConfig, readSuite, toEvaluationFile } = await import("../import/suite.ts");
    if (isPromptfooConfig(entry)) {
      const suite = await readSuite(path, {
        name: nameOf(path),
        skipUnsupported,
        isQuiet: isEarlier,
        config: entry,
      });
      const written = toEvaluationFile(suite, shown);
      return {
        ...found,
        name: suite.name,
        written,
        entry: new Entry(written, () => shown),
        table: suite.table,
      };
    }
  }
  if (entry.keys.length === 0)
    throw mistake(
      entry,
      "An evaluation file has keys such as dataset, prompts and evaluators. assay init writes one.",
    );
  const written = checked(evaluationFileSchema, entry);
  return { ...found, name: written.name?.trim() ?? nameOf(path), written, entry };
}
