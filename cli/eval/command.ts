import type { Command } from "commander";
import { evalFlags, type Flags } from "./flags.ts";
import type { Outcome, Report } from "./gate.ts";
import { sayError } from "./terminal.ts";
import { withServerFor } from "./file-server.ts";

const EXIT_CODES: Record<Outcome, number> = { passed: 0, failed: 1, unknown: 2 };

function runFile(file: string, flags: Flags): Promise<Report> {
  return withServerFor(file, async (server) =>
    (await import("../file/evaluate-file.ts")).evaluateFile(file, flags, server),
  );
}

async function evaluate(file: string | undefined, flags: Flags): Promise<Report> {
  if (file !== undefined) return runFile(file, flags);
  if (flags.task === undefined)
    throw new Error("Name an evaluation file, such as assay.yaml, or a task with --task.");
  if (flags.baseline?.startsWith("git:"))
    throw new Error("A git baseline needs an evaluation file. assay pull writes a task out as one.");
  return (await import("./evaluate-task.ts")).evaluateTask(flags.task, flags);
}

/** Exit code 1 means a worse prompt and nothing else, so every other failure, a wrong flag too, is 2. */
export function evalCommand(): Command {
  return evalFlags()
    .showSuggestionAfterError(false)
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_CODES.unknown))
    .action(async (file: string | undefined, flags: Flags) => {
      process.on("uncaughtException", (error) => {
        sayError(error);
        process.exit(EXIT_CODES.unknown);
      });
      try {
        const report = await evaluate(file, flags);
        await (await import("./publish.ts")).publish(report, flags);
        process.exitCode = EXIT_CODES[report.outcome];
      } catch (error) {
        sayError(error);
        process.exitCode = EXIT_CODES.unknown;
      }
    });
}
