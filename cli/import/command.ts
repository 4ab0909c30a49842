import { Command } from "commander";
import { forceOption, outOption, skipOption } from "../options.ts";
import { importFiles } from "./import-files.ts";

export function importCommand(): Command {
  return new Command("import")
    .description(
      "turn a promptfoo configuration, its CSV tests, or an OpenAI Evals file into an evaluation file",
    )
    .argument("<file>")
    .addOption(outOption())
    .addOption(skipOption())
    .addOption(forceOption())
    .action(importFiles);
}
