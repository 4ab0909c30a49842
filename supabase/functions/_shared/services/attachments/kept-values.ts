import { readDataUrl, referenceTo } from "../../domain/attachments/source.ts";
import { filesIn } from "../../domain/conversations/sent-message.ts";
import type { RowValues } from "../../domain/prompts/prompt.ts";
import type { CheckedQuestion } from "../calls/prepare-call.ts";
import { inlineBytes } from "./find-files.ts";
import { type NewFile, newFile } from "./store.ts";

/** A call's values as they are kept. A file that came as a data URL is stored once, and then fits a dataset's cell. */
export function keptValues(
  values: RowValues,
  { question, files }: CheckedQuestion,
): { variable_values: RowValues; files: NewFile[] } {
  let entries = Object.entries(values);
  const inline = filesIn(question.messages).flatMap(({ source }, index) => {
    const facts = files[index]?.facts;
    if (!facts || !readDataUrl(source)) return [];
    const file = newFile(facts, inlineBytes(source));
    const reference = referenceTo(file.hash, facts.type.replace("/", "."));
    entries = entries.map(([name, cell]) => [name, cell.split(source).join(reference)]);
    return [file];
  });
  return { variable_values: Object.fromEntries(entries), files: inline };
}
