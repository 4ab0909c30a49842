import { basename, extname, relative, resolve } from "node:path";
import type { PromptInput } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { asText } from "../../supabase/functions/_shared/domain/datasets/sample-value.ts";
import { distinctNames } from "../../supabase/functions/_shared/domain/datasets/distinct-names.ts";
import { variantLabel } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { Entry } from "../../supabase/functions/_shared/domain/suites/entry.ts";
import { truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { type CodeHome, parseReference, REFERENCE_HINT } from "../code/languages.ts";
import type { Endpoint } from "../code/url-target.ts";
import type { Flags } from "../eval/flags.ts";
import { parsePrompt } from "../eval/prompts.ts";
import { readUserFile } from "../eval/user-files.ts";
import { digest } from "./digest.ts";
import type { Evaluation } from "./evaluation.ts";
import { at, checked, mistake } from "./mistakes.ts";
import { type EvaluationFile, type PromptFields, promptFieldsSchema } from "./schema.ts";
import type { Secrets } from "./secrets.ts";

interface Contender {
  label: string;
  /** The label without its model or revision, by which two commits' contenders are matched. */
  key: string;
  /** What tells its model from the others that its prompt runs on. */
  modelLabel?: string;
  /** The commit, for a baseline's. */
  earlier_commit?: string;
}

export interface FilePrompt extends Contender {
  request: PromptInput;
}

export interface Target extends Contender {
  place: string;
  /** The function's reference, or the URL with nothing secret in it. */
  name: string;
  /** Null when nothing tells which code answers. */
  version: string | null;
  home: CodeHome;
  env?: Record<string, string>;
  endpoint?: Endpoint;
}

export interface Contenders {
  prompts: FilePrompt[];
  targets: Target[];
}

export interface Origin {
  home: CodeHome;
  /** Stands for all the code in the repository. Empty outside one. */
  codeKey: string;
  secrets: Secrets;
  earlier?: { ref: string; commit: string };
}

type Model = Exclude<NonNullable<EvaluationFile["models"]>[number], string>;

function labelled(key: string, { earlier }: Origin, model?: string): Contender {
  const label = [earlier ? `${key} @ ${truncate(earlier.ref, 20)}` : key, ...(model ? [model] : [])].join(
    " · ",
  );
  return { key, modelLabel: model, label: truncate(label, 100), earlier_commit: earlier?.commit };
}

async function readPrompt(fields: PromptFields, folder: string, entry: Entry): Promise<PromptFields> {
  const { file, text, ...settings } = fields;
  if ([file, text, settings.messages].filter((source) => source !== undefined).length !== 1)
    throw mistake(entry, "A prompt needs one of file, text and messages.");
  if (text !== undefined)
    return { ...settings, messages: [{ role: "user", content: text.replace(/\n$/, "") }] };
  if (file === undefined) return settings;
  const path = resolve(folder, file);
  const inFile = await at(entry, async () => {
    if (/\{\w+\}|\n/.test(file))
      throw new Error(
        "A prompt that stands alone is a file's path. For the prompt itself, write { text: … }.",
      );
    return checked(
      promptFieldsSchema.omit({ file: true, text: true }).required({ messages: true }),
      new Entry(await parsePrompt(file, await readUserFile(path, file)), () => file),
    );
  });
  const label = truncate(basename(file, extname(file)), 60);
  return { label, ...inFile, ...settings, parameters: { ...inFile.parameters, ...settings.parameters } };
}

async function modelsOf(
  { written, entry }: Evaluation,
  flags: Flags,
  secrets: Secrets,
): Promise<Array<Partial<Model>>> {
  if (flags.model) return flags.model.map((model) => ({ model }));
  const listed = (written.models ?? []).map((given) =>
    typeof given === "string" ? { model: given } : given,
  );
  const filled = await Promise.all(
    listed.map((given, index) =>
      at(entry.at("models", index), () => ({
        ...given,
        model: secrets.fill(given.model, { isSecret: false }),
      })),
    ),
  );
  return filled.length > 0 ? filled : [{}];
}

async function readPrompts(
  evaluation: Evaluation,
  flags: Flags,
  origin: Origin,
  keyOf: (label: string) => string,
): Promise<FilePrompt[]> {
  const { written, entry } = evaluation;
  const flagged = origin.earlier
    ? undefined
    : flags.prompt?.map((file) => relative(origin.home.folder, file));
  const models = await modelsOf(evaluation, flags, origin.secrets);
  const prompts: FilePrompt[] = [];
  for (const [index, given] of (flagged ?? written.prompts ?? []).entries()) {
    const place = flagged ? new Entry(given, () => "--prompt") : entry.at("prompts", index);
    const { label, ...prompt } = await readPrompt(
      typeof given === "string" ? { file: given } : given,
      origin.home.folder,
      place,
    );
    const key = keyOf(label ?? variantLabel(index));
    const own: Array<Partial<Model>> =
      prompt.model && !flags.model ? [{ model: prompt.model, provider: prompt.provider }] : models;
    const modelLabel = distinctNames();
    for (const { label: name, model, provider, ...settings } of own) {
      const parameters = { ...written.parameters, ...settings.parameters, ...prompt.parameters };
      const schema = asText(prompt.output_schema ?? settings.output_schema);
      const request = {
        use_schema: schema !== "",
        ...prompt,
        messages: prompt.messages ?? [],
        model,
        provider,
        parameters,
        output_schema: schema,
      };
      prompts.push({
        ...labelled(key, origin, own.length > 1 ? modelLabel(name ?? model ?? "") : undefined),
        request,
      });
    }
  }
  return prompts;
}

function endpointOf(url: string, headers: Record<string, string>): Endpoint {
  if (!URL.canParse(url) || !/^https?:/i.test(url))
    throw new Error("The URL must start with http:// or https://.");
  const { username, password } = new URL(url);
  if (username || password) throw new Error("Put the URL's user and password in an Authorization header.");
  const odd = Object.entries(headers).find(
    ([name, value]) => !/^[\w-]+$/.test(name) || /[^\x20-\x7e]/.test(value),
  );
  if (odd) throw new Error(`The header "${odd[0]}" holds a character that no header can.`);
  return { url, headers };
}

async function readTargets(
  { written, entry }: Evaluation,
  origin: Origin,
  keyOf: (label: string) => string,
): Promise<Target[]> {
  const { home, secrets, codeKey } = origin;
  const targets: Target[] = [];
  for (const [index, { label, function: reference, env, url, headers }] of (
    written.targets ?? []
  ).entries()) {
    const own = entry.at("targets", index);
    if ((reference === undefined) === (url === undefined))
      throw mistake(own, "A target needs either a function or a url.");
    if (url === undefined ? headers : env)
      throw mistake(own, "A function takes env, and a url takes headers.");
    // A query may hold a key.
    const name = reference ?? truncate(url?.replace(/[?#].*/, "") ?? "", 200);
    const target = { ...labelled(keyOf(label ?? truncate(name, 60)), origin), place: own.place, name, home };
    if (url !== undefined) {
      targets.push({
        ...target,
        version: null,
        endpoint: await at(own, () => endpointOf(secrets.fill(url), secrets.fillAll(headers))),
      });
      continue;
    }
    const parsed = parseReference(name);
    if (!parsed || (parsed.language === "python" && !parsed.name))
      throw mistake(own.at("function"), REFERENCE_HINT);
    const code = await at(own.at("function"), () =>
      readUserFile(resolve(home.folder, parsed.path), parsed.path),
    );
    const filled = await at(own.at("env"), () => secrets.fillAll(env));
    targets.push({ ...target, env: filled, version: digest([codeKey, code, JSON.stringify(filled)]) });
  }
  return targets;
}

/** What is compared: each prompt on each model, and the user's own code. */
export async function readContenders(
  evaluation: Evaluation,
  flags: Flags,
  origin: Origin,
): Promise<Contenders> {
  const keyOf = distinctNames();
  const prompts = await readPrompts(evaluation, flags, origin, keyOf);
  const targets = await readTargets(evaluation, origin, keyOf);
  const keys = [...new Set([...prompts, ...targets].map(({ key }) => key))];
  if (keys.length === 0) throw mistake(evaluation.entry, "The file needs prompts or targets.");
  if (!flags.variant || origin.earlier) return { prompts, targets };

  const unknown = flags.variant.find((key) => !keys.includes(key));
  if (unknown) throw new Error(`The file has no prompt or target "${unknown}". It has: ${keys.join(", ")}.`);
  const wanted = [...flags.variant, flags.baseline?.split(" · ")[0]];
  const isWanted = ({ key }: Contender): boolean => wanted.includes(key);
  return { prompts: prompts.filter(isWanted), targets: targets.filter(isWanted) };
}
