import { stringifyJson, tryParseJson } from "../../exact-json.ts";
import { type Message, promptVariables } from "../../prompts/prompt.ts";
import { escapeVariables, fillTemplate, findVariables, missingVariables } from "../../prompts/template.ts";
import { readChat, rolesOf } from "../chat.ts";
import { type Entry, readYamlEntry } from "../entry.ts";
import { filledColumnOf } from "../filled-column.ts";
import type { RowBuilder } from "../row-builder.ts";
import { baseName, extensionOf, type SuitePrompt } from "../suite.ts";
import { FILE, type Reader } from "./reader.ts";
import { PLAIN_VARIABLE } from "./render.ts";
import type { Test } from "./tests.ts";

interface RawPrompt {
  label: string | undefined;
  template: string;
}

const NAMES_A_FILE = /^file:\/\/|^\S+\.(txt|md|j2|jsonl?|ya?ml|csv|py|[cm]?[jt]s)(:\w+)?$/;
const FROM_ELSEWHERE = /^(exec:|(portkey|langfuse|helicone):\/\/)/;

async function promptsInFile(reader: Reader, path: string): Promise<string[]> {
  const extension = extensionOf(path);
  if (extension === "yaml" || extension === "yml") return [stringifyJson((await reader.yaml(path)).value)];
  if (!["txt", "md", "j2", "json", "jsonl"].includes(extension))
    throw new Error(
      `A prompt cannot come from ${path}. Code that builds one can be one of an assay.yaml's targets.`,
    );
  const text = (await reader.text(path)).replace(/\r\n/g, "\n");
  if (extension !== "txt" && extension !== "jsonl") return [text];
  return text
    .split(extension === "txt" ? /^[^\S\n]*---[^\S\n]*$/m : "\n")
    .map((part) => part.trim())
    .filter(Boolean);
}

async function rawPrompts(reader: Reader, source: string, label: string | undefined): Promise<RawPrompt[]> {
  if (FROM_ELSEWHERE.test(source)) throw new Error(`A prompt cannot come from ${source}.`);
  if (!NAMES_A_FILE.test(source)) return [{ label, template: source }];
  const prompts: RawPrompt[] = [];
  for (const path of await reader.find(source.replace(/:\w+$/, "")))
    for (const template of await promptsInFile(reader, path))
      prompts.push({ label: label ?? baseName(path), template });
  return prompts;
}

/** The messages of a prompt that is a list in JSON. Undefined for any other. */
function chatOf(text: string): Message[] | undefined {
  const value = tryParseJson(text);
  return Array.isArray(value) ? readChat(value) : undefined;
}

/** What promptfoo would send. */
function fill(reader: Reader, template: string, { prefix, suffix, vars }: Test): Message[] {
  const whole = prefix + template + suffix;
  const chat = chatOf(whole);
  if (chat?.some(({ content }) => content.startsWith(FILE)))
    throw new Error("A message's text cannot come from another file. Put it in this one.");
  if (chat) return chat.map(({ role, content }) => ({ role, content: reader.render(content, vars) }));
  const text = reader.render(whole, vars);
  if (text.trimStart().startsWith("- role:")) return readChat(readYamlEntry("The filled prompt", text).value);
  if (/^\s*\[\s*\{/.test(whole) && !chatOf(text)) throw new Error("Once it is filled, it is not valid JSON.");
  return chatOf(text) ?? [{ role: "user", content: text }];
}

function inOurSyntax(template: string): string {
  return template
    .split(PLAIN_VARIABLE)
    .map((piece, index) => (index % 2 === 0 ? escapeVariables(piece, []) : `{${piece}}`))
    .join("");
}

/** A message keeps its variables if they give every row exactly what promptfoo would send. Else a column holds that. */
function toMessages(reader: Reader, template: string, tests: Test[], rows: RowBuilder): Message[] {
  if (template.includes("_conversation"))
    throw new Error("Rows run apart here, so there is no _conversation.");
  const sent = tests.map((test) => fill(reader, template, test));
  const [shape = []] = sent;
  if (sent.some((messages) => rolesOf(messages) !== rolesOf(shape)))
    throw new Error("It gives different lists of messages for different tests.");
  const written = chatOf(template) ?? [{ content: template }];

  function asColumn(index: number): string {
    reader.notes.add(
      "Where a message needs Nunjucks, it was filled for each row, into a column named filled_…. To change it, import again.",
    );
    const cells = sent.map((messages) => messages[index]?.content ?? "");
    return `{${rows.add(filledColumnOf(`${index} ${template}`), cells)}}`;
  }

  const messages = shape.map(({ role, content }, index) => {
    const candidates = [inOurSyntax(written[index]?.content ?? ""), escapeVariables(content, [])];
    const fitting = candidates.find(
      (candidate) =>
        missingVariables(findVariables([candidate]), rows.columns).length === 0 &&
        rows.rows.every((row, number) => fillTemplate(candidate, row) === sent[number]?.[index]?.content),
    );
    return { role, content: fitting ?? asColumn(index) };
  });
  // A prompt with no variable would be sent a column as one more message.
  const last = messages.at(-1);
  if (last && promptVariables(messages).length === 0) last.content = asColumn(messages.length - 1);
  return messages;
}

export async function readPrompts(
  reader: Reader,
  prompts: Entry,
  tests: Test[],
  rows: RowBuilder,
): Promise<SuitePrompt[]> {
  // The short form maps each file to its label.
  const isMap = prompts.keys.length > 0 && !prompts.at("raw").isSet && !prompts.at("id").isSet;
  const sources = isMap
    ? prompts.keys.map((source) => ({ entry: prompts.at(source), source, label: prompts.at(source).text }))
    : prompts.items.map((entry) => ({
        entry,
        source: entry.text ?? entry.at("raw").text ?? entry.at("id").text,
        label: entry.at("label").text,
      }));
  const converted: SuitePrompt[] = [];
  for (const { entry, source, label } of sources) {
    reader.allowKeys(entry, ["id", "raw", "label"]);
    const found = await reader.attempt(entry, () => {
      if (!source) throw new Error("A prompt must be a text or a file.");
      return rawPrompts(reader, source, label);
    });
    for (const raw of found.flat()) {
      for (const messages of await reader.attempt(entry, () => toMessages(reader, raw.template, tests, rows)))
        converted.push({ label: raw.label ?? `Prompt ${converted.length + 1}`, messages });
    }
  }
  return converted;
}
