import { BROWSER_FILES, checkFileSize } from "../files/bounds.ts";
import { readText } from "../files/decode.ts";
import { readYamlEntry } from "./entry.ts";
import { importSuite } from "./import-suite.ts";
import { isPromptfooConfig } from "./promptfoo/import-promptfoo.ts";
import { renderPlain } from "./promptfoo/render.ts";
import { baseName, extensionOf, type Suite, type SuiteFiles } from "./suite.ts";

async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size, BROWSER_FILES);
  return new Uint8Array(await file.arrayBuffer());
}

/** A browser tells no folders, so a reference finds its file by name. */
function filesAmong(chosen: File[]): SuiteFiles {
  const paths = new Map<string, string>();
  function fileAt(reference: string): File {
    const path = reference.replace(/^\.\//, "");
    const name = baseName(path).normalize();
    if (/[*?{]/.test(path)) throw new Error(`Only assay import follows the wildcard in ${path}.`);
    const other = paths.get(name) ?? path;
    if (other !== path)
      throw new Error(`${other} and ${path} have one name. Only assay import can tell them apart.`);
    paths.set(name, path);
    const file = chosen.find((each) => each.name.normalize() === name);
    if (!file) throw new Error(`${name} is not among the files that you chose.`);
    return file;
  }
  return {
    read: async (path) => bytesOf(fileAt(path)),
    find: async (path) => Promise.resolve(fileAt(path)).then(() => [path]),
  };
}

async function isConfiguration(file: File): Promise<boolean> {
  if (!["yaml", "yml", "json"].includes(extensionOf(file.name))) return false;
  return isPromptfooConfig(readYamlEntry(file.name, (await readText(await bytesOf(file))).text));
}

/** One suite, with the files that it refers to. No code is taken. */
export async function importChosenFiles(chosen: File[]): Promise<Suite> {
  const flags = chosen.length === 1 ? [true] : await Promise.all(chosen.map(isConfiguration));
  const [main, second] = chosen.filter((_, index) => flags[index]);
  if (!main)
    throw new Error("None of these files is a promptfoo configuration. Choose a file of tests by itself.");
  if (second)
    throw new Error(`${main.name} and ${second.name} are both configurations. Import one at a time.`);
  return importSuite(main.name, main.name.replace(/\.\w+$/, ""), {
    files: filesAmong(chosen),
    render: renderPlain,
  });
}
