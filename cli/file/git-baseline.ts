import { existsSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SessionSummary } from "../../supabase/functions/_shared/contract/runs/session-summary.ts";
import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { bestConfig } from "../../supabase/functions/_shared/domain/runs/run-summary.ts";
import { FILLED_COLUMN } from "../../supabase/functions/_shared/domain/suites/filled-column.ts";
import { promptVariables } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import type { Flags } from "../eval/flags.ts";
import type { Standard } from "../eval/gate.ts";
import { type Contenders, readContenders } from "./contenders.ts";
import { type Evaluation, readEvaluation } from "./evaluation.ts";
import { checkOut, findRevision, type Repository } from "./git.ts";
import type { Secrets } from "./secrets.ts";

export const GIT_PREFIX = "git:";

interface Request {
  ref: string;
  evaluation: Evaluation;
  current: Contenders;
  repository: Repository | undefined;
  flags: Flags;
  secrets: Secrets;
  /** A folder for the commit's files, which the caller removes. */
  scratch: string;
}

type Config = SessionSummary["configs"][number];

function filledColumns({ prompts }: Contenders): string[] {
  return prompts
    .flatMap(({ request }) => promptVariables(request.messages))
    .filter((name) => FILLED_COLUMN.test(name));
}

/** Only what today's contenders are compared with: their namesakes, or all if one has none. */
function neededOf(earlier: Contenders, current: Contenders): Contenders {
  const urls = current.targets.flatMap(({ endpoint }) => endpoint?.url ?? []);
  const keys = [...current.prompts, ...current.targets].map(({ key }) => key);
  const known = [...earlier.prompts, ...earlier.targets].map(({ key }) => key);
  const isNeeded = ({ key }: { key: string }): boolean =>
    keys.includes(key) || !keys.every((one) => known.includes(one));
  return {
    prompts: earlier.prompts.filter(isNeeded),
    // What answers at an address is today's code, whichever commit names it.
    targets: earlier.targets.filter(
      (target) => isNeeded(target) && !urls.includes(target.endpoint?.url ?? ""),
    ),
  };
}

/** That revision's prompts, models and code. If it has no evaluation file yet, today's names them. */
export async function readGitBaseline({
  ref,
  evaluation,
  current,
  repository,
  flags,
  secrets,
  scratch,
}: Request): Promise<Contenders> {
  if (!repository)
    throw new Error(
      `The baseline ${GIT_PREFIX}${ref} needs a git repository with a commit, and ${evaluation.folder} is in none.`,
    );
  const { commit, codeKey } = await findRevision(repository, ref);
  const workingFolder = await realpath(evaluation.folder);
  const checkout = await checkOut(repository, commit, scratch, [workingFolder]);
  const folder = join(checkout, relative(repository.root, workingFolder));
  const path = join(folder, basename(evaluation.path));
  try {
    const options = { skipUnsupported: flags.skipUnsupported, shownAs: basename(path), isEarlier: true };
    const then = existsSync(path) ? await readEvaluation(path, options) : evaluation;
    const home = { folder, earlier: { tree: repository.root, checkout, workingFolder } };
    const earlier = neededOf(
      await readContenders(then, flags, { home, codeKey, secrets, earlier: { ref, commit } }),
      current,
    );
    if (earlier.prompts.length + earlier.targets.length === 0)
      throw new Error(
        "It has only the same URLs, and git cannot bring back what answered there. Use an earlier session's id as the baseline.",
      );
    if (filledColumns(earlier).some((name) => !filledColumns(current).includes(name)))
      throw new Error(
        "Its prompt needs Nunjucks and has changed since, so it cannot be filled from today's rows. List both prompts, and name the earlier as the baseline.",
      );
    return earlier;
  } catch (cause) {
    throw new Error(`In ${GIT_PREFIX}${ref}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * Each configuration is held to its namesake in the earlier commit, on the same model if there is one. A new one is held
 * to that commit's best, so that a rename cannot slip past the gate.
 */
export function counterpartOf(
  config: Config,
  configs: Config[],
  session: Session,
  contenders: Contenders,
): Config | Standard {
  const promptOf = ({ prompt_id }: Config): Session["prompts"][number] | undefined =>
    session.prompts.find(({ id }) => id === prompt_id);
  const contenderOf = (some: Config): Contenders["prompts" | "targets"][number] | undefined =>
    [...contenders.prompts, ...contenders.targets].find(({ label }) => label === promptOf(some)?.label);
  const own = contenderOf(config);
  const earlier = configs.filter((other) => promptOf(other)?.earlier_commit);
  const namesakes = earlier.filter((other) => contenderOf(other)?.key === own?.key);
  if (own && "endpoint" in own && namesakes.length === 0)
    return "It is a URL, which git has no earlier version of.";

  const labelledAlike = namesakes.filter((other) => contenderOf(other)?.modelLabel === own?.modelLabel);
  const alike =
    labelledAlike.length > 0 ? labelledAlike : namesakes.filter(({ model }) => model === config.model);
  const twins = alike.filter(({ temperature }) => temperature === config.temperature);
  const isUnchanged = twins
    .map(contenderOf)
    .some(
      (twin) =>
        own && twin && "request" in own && "request" in twin && isDeepStrictEqual(own.request, twin.request),
    );
  if (isUnchanged) return "It is the same as in the baseline, so any gap between the two is noise.";
  return (
    bestConfig([twins, alike, namesakes].find((some) => some.length > 0) ?? earlier) ??
    "The baseline has nothing to compare it with."
  );
}
