import { Command } from "commander";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";
import { withServerFor } from "../eval/file-server.ts";
import { between, wholeBetween } from "../eval/flags.ts";
import { sayError } from "../eval/terminal.ts";
import { parseText } from "../options.ts";
import type { OptimizeFlags } from "./optimize-file.ts";

export function optimizeCommand(): Command {
  return new Command("optimize")
    .description("search for a better prompt within a budget, and test it on rows that the search never saw")
    .argument("<file>", "an evaluation file such as assay.yaml")
    .option(
      "--max-cost <dollars>",
      "the most to spend (default: the file's max_cost)",
      between(0.000001, LIMITS.runCapDollars),
    )
    .option("--max-calls <number>", "the most model calls to make", wholeBetween(1, LIMITS.runCalls))
    .option("--variant <label>", "the prompt to start from, where the file has several", parseText)
    .option("--model <name>", "the model to run it on, where the file has several", parseText)
    .option("--proposer <model>", "the model that writes the rewrites", parseText)
    .option("--cheaper <model>", "aim for the prompt's present quality on this model", parseText)
    .option("--margin <number>", "how much worse that may be, from 0 to 1 (default: 0.05)", between(0, 1))
    .option("--seed <number>", "for the split and the search (default: 0)", wholeBetween(0, 1e9))
    .option("--resume <id>", "go on with one that was stopped", parseText)
    .option("--out <file>", "where to write the prompt", parseText, "optimized-prompt.json")
    .option("--json <file>", "write the whole optimisation as JSON", parseText)
    .addHelpText(
      "after",
      "\nExit codes: 0 the goal is met and the prompt is written, 1 it is not shown, 2 could not tell.",
    )
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .action(async (file: string, flags: OptimizeFlags) => {
      try {
        process.exitCode = await withServerFor(file, async (server) =>
          (await import("./optimize-file.ts")).optimizeFile(file, flags, server),
        );
      } catch (error) {
        sayError(error);
        process.exitCode = 2;
      }
    });
}
