import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import nunjucks from "nunjucks";
import { glob } from "tinyglobby";
import type { Entry } from "../../supabase/functions/_shared/domain/suites/entry.ts";
import { importSuite } from "../../supabase/functions/_shared/domain/suites/import-suite.ts";
import type { Render } from "../../supabase/functions/_shared/domain/suites/promptfoo/render.ts";
import type { Suite, SuiteFiles } from "../../supabase/functions/_shared/domain/suites/suite.ts";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import { say } from "../eval/terminal.ts";
import { readUserFile } from "../eval/user-files.ts";
import type { WholeEvaluation } from "../file/write.ts";

export { isPromptfooConfig } from "../../supabase/functions/_shared/domain/suites/promptfoo/import-promptfoo.ts";

interface Options {
  name: string;
  skipUnsupported?: boolean;
  /** The folder that the evaluation will be in. By default, the suite's own. */
  out?: string;
  isQuiet?: boolean;
  config?: Entry;
}

function filesIn(folder: string): SuiteFiles {
  return {
    read: (path) => readUserFile(resolve(folder, path), path),
    find: async (pattern) =>
      existsSync(resolve(folder, pattern)) ? [pattern] : (await glob(pattern, { cwd: folder })).sort(),
  };
}

function nunjucksIn(folder: string): Render {
  const environment = new nunjucks.Environment(new nunjucks.FileSystemLoader(folder), {
    autoescape: false,
  }).addFilter("load", JSON.parse);
  const compiled = new Map<string, nunjucks.Template>();
  return (source, vars) => {
    try {
      const template = compiled.get(source) ?? nunjucks.compile(source, environment);
      compiled.set(source, template);
      return template.render(vars);
    } catch (cause) {
      throw new Error(
        `Nunjucks cannot fill it: ${messageOf(cause).replace("(unknown path)", "").replace(/\s+/g, " ").trim()}`,
        { cause },
      );
    }
  };
}

/** Says what differs. Throws a line for each thing that has no equal, unless the user has agreed to go without. */
export async function readSuite(
  path: string,
  { name, skipUnsupported, out, isQuiet, config }: Options,
): Promise<Suite> {
  const folder = dirname(resolve(path));
  const suite = await importSuite(
    basename(path),
    name,
    {
      files: filesIn(folder),
      render: nunjucksIn(folder),
      pathToCode: (file) => relative(out ?? folder, resolve(folder, file)).replaceAll(sep, "/"),
    },
    config,
  );
  if (suite.problems.length > 0 && !skipUnsupported)
    throw new Error(
      [...suite.problems, "Nothing was imported. To go on without these, add --skip-unsupported."].join("\n"),
    );
  if (!isQuiet)
    for (const line of [
      ...suite.problems.map((problem) => `Skipped: ${problem}`),
      ...suite.notes.map((note) => `Note: ${note}`),
    ])
      say(line);
  return suite;
}

export function toEvaluationFile(
  { name, prompts, models, evaluators, repeats, minScore }: Suite,
  dataset: string,
): WholeEvaluation {
  return {
    name,
    dataset,
    prompts,
    models: models.length > 0 ? models : undefined,
    evaluators,
    repeats,
    gate: minScore === undefined ? undefined : { min_score: minScore },
  };
}
