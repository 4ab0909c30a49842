import { isJsonObject } from "../../exact-json.ts";
import { readText } from "../../files/decode.ts";
import { messageOf } from "../../text.ts";
import { type Entry, readYamlEntry } from "../entry.ts";
import type { SuiteFiles } from "../suite.ts";
import type { Render, Vars } from "./render.ts";

export const FILE = "file://";

export interface Surroundings {
  files: SuiteFiles;
  render: Render;
  /** Where a file of code is, as seen from the imported suite. Without it, no code is taken. */
  pathToCode?: (path: string) => string;
}

const MOST_REFERENCES = 10;
const READS_ENVIRONMENT = /\{[{%][^}]*\benv[.[]/;

/** What the parts of one import share: its files, and what it has to tell the user. */
export class Reader {
  readonly problems = new Set<string>();
  readonly notes = new Set<string>();
  readonly around: Surroundings;

  constructor(around: Surroundings) {
    this.around = around;
  }

  /** What `convert` throws is a problem at this entry, which is then left out. */
  async attempt<Result>(entry: Entry, convert: () => Result | Promise<Result>): Promise<Result[]> {
    try {
      return [await convert()];
    } catch (error) {
      const [place, message] = [`${entry.place}: `, messageOf(error)];
      this.problems.add(message.startsWith(place) ? message : place + message);
      return [];
    }
  }

  /** Makes sure that no key goes unmentioned. */
  allowKeys(entry: Entry, taken: string[], harmless: string[] = []): void {
    for (const key of entry.keys.filter((name) => !taken.includes(name) && entry.at(name).isSet)) {
      if (harmless.includes(key)) this.notes.add(`"${key}" is left out. It changes no score.`);
      else this.problems.add(`${entry.at(key).place}: Assay has nothing like "${key}".`);
    }
  }

  async text(reference: string): Promise<string> {
    const path = reference.replace(FILE, "");
    const { text, note } = await readText(await this.around.files.read(path));
    if (note) this.notes.add(`${path} ${note}`);
    return text;
  }

  async yaml(reference: string): Promise<Entry> {
    return readYamlEntry(reference.replace(FILE, ""), await this.text(reference));
  }

  async find(reference: string): Promise<string[]> {
    const paths = await this.around.files.find(reference.replace(FILE, ""));
    if (paths.length === 0) throw new Error(`There is no file ${reference.replace(FILE, "")}.`);
    return paths;
  }

  /** Follows a `$ref` within the file, or a reference to a file of YAML or JSON. */
  async resolve(entry: Entry, depth = 0): Promise<Entry> {
    if (depth > MOST_REFERENCES) throw new Error("Its references go round in a circle.");
    if (/^file:\/\/.*\.(ya?ml|json)$/.test(entry.text ?? ""))
      return this.resolve(await this.yaml(entry.text ?? ""), depth + 1);
    const pointer = isJsonObject(entry.value) ? entry.at("$ref").text : undefined;
    if (pointer === undefined) return entry;
    const target = pointer.startsWith("#/") && entry.fromRoot(pointer.slice(2).split("/"));
    if (!target || !target.isSet || entry.keys.length > 1)
      throw new Error(`The $ref "${pointer}" must stand alone, and point into this file.`);
    return this.resolve(target, depth + 1);
  }

  /** The items of a list that may be in another file, as may each item. */
  async list(entry: Entry): Promise<Entry[]> {
    const found: Entry[] = [];
    for (const item of (await this.attempt(entry, () => this.resolve(entry))).flatMap(({ items }) => items))
      found.push(...(await this.attempt(item, () => this.resolve(item))).flatMap(({ items }) => items));
    return found;
  }

  render(template: string, vars: Vars): string {
    if (READS_ENVIRONMENT.test(template))
      throw new Error("It reads the environment, whose values would be stored with the run.");
    return /\{[{%#]/.test(template) ? this.around.render(template, vars) : template;
  }
}
