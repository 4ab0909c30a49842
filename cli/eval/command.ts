import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Command } from "commander";
import { formatDollars } from "../../supabase/functions/_shared/domain/format.ts";
import { estimateSchema } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { messageOf } from "../../supabase/functions/_shared/domain/text.ts";
import { type Client, connect } from "./client.ts";
import { evalFlags, type Flags, isId } from "./flags.ts";
import { asJson, asJunit, asMarkdown, asText } from "./formats.ts";
import { applyGate, type Outcome } from "./gate.ts";
import { createSession, findEarlierBaseline, followRun, readSummary } from "./session.ts";
import { say } from "./terminal.ts";

const EXIT_CODES: Record<Outcome, number> = { passed: 0, failed: 1, unknown: 2 };
const WRITERS = { json: asJson, junit: asJunit, markdown: asMarkdown };

/** A cancelled CI job must not leave its run spending. */
function whenToGiveUp(seconds: number): AbortSignal {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), seconds * 1000).unref();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => giveUp.abort());
  return giveUp.signal;
}

async function announce(api: Client, id: string): Promise<void> {
  const { calls, cost_expected, cost_max } = estimateSchema.parse(
    await api("POST", `/evaluation-sessions/${id}/estimate`),
  );
  say(
    `Session ${id}: ${calls} calls, about ${formatDollars(cost_expected)} and at most ${formatDollars(cost_max)}`,
  );
}

/** Gives the id of an earlier baseline. A session that does not get as far as starting is not left behind. */
async function start(api: Client, id: string, { baseline }: Flags): Promise<string | undefined> {
  try {
    const earlier = baseline && isId(baseline) ? await findEarlierBaseline(api, id, baseline) : undefined;
    await announce(api, id);
    await api("POST", `/evaluation-sessions/${id}/start`);
    return earlier;
  } catch (error) {
    await api("DELETE", `/evaluation-sessions/${id}`).catch(() => undefined);
    throw error;
  }
}

async function evaluate(flags: Flags): Promise<Outcome> {
  const api = connect();
  const { id } = await createSession(api, flags);
  const giveUp = whenToGiveUp(flags.timeout);
  const startedAt = performance.now();
  const baseline = await start(api, id, flags);
  const session = await followRun(api, id, giveUp);
  const seconds = Math.round(performance.now() - startedAt) / 1000;
  const report = { ...applyGate(session, await readSummary(api, id, baseline), flags.minScore), seconds };

  console.log(asText(report));
  if (report.checks.length === 0)
    say("error: The baseline is the only configuration, so nothing was tested.");
  for (const format of ["json", "junit", "markdown"] as const) {
    const file = flags[format];
    if (!file) continue;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, WRITERS[format](report));
  }
  return report.outcome;
}

/** Exit code 1 means a worse prompt and nothing else, so every other failure, a wrong flag too, is 2. */
export function evalCommand(): Command {
  return evalFlags()
    .showSuggestionAfterError(false)
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_CODES.unknown))
    .action(async (flags: Flags) => {
      const outcome = await evaluate(flags).catch((error: unknown) => {
        say(`error: ${messageOf(error)}`);
        return "unknown" as const;
      });
      process.exitCode = EXIT_CODES[outcome];
    });
}
