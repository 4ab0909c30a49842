#!/usr/bin/env node
import { Command } from "commander";
import { sayError } from "./eval/terminal.ts";
import { packageVersion } from "./package-root.ts";

const COMMANDS = new Map<string, () => Promise<Command>>(
  Object.entries({
    start: async () => (await import("./start/command.ts")).startCommand(),
    init: async () => (await import("./init/command.ts")).initCommand(),
    eval: async () => (await import("./eval/command.ts")).evalCommand(),
    optimize: async () => (await import("./optimize/command.ts")).optimizeCommand(),
    view: async () => (await import("./view/command.ts")).viewCommand(),
    import: async () => (await import("./import/command.ts")).importCommand(),
    pull: async () => (await import("./pull/command.ts")).pullCommand(),
    schema: async () => (await import("./init/command.ts")).schemaCommand(),
    admin: async () => (await import("./admin/command.ts")).adminCommand(),
    backup: async () => (await import("./backup/command.ts")).backupCommand(),
    restore: async () => (await import("./backup/command.ts")).restoreCommand(),
    deploy: async () => (await import("./deploy/command.ts")).deployCommand(),
  }),
);

const program = new Command("assay")
  .description("A workbench that tells you which prompt is better, and what finding out costs")
  .version(packageVersion());

// Loading them all would add half a second to each.
const asked = COMMANDS.get(process.argv[2] ?? "");
for (const load of asked ? [asked] : COMMANDS.values()) program.addCommand(await load());

try {
  await program.parseAsync();
} catch (error) {
  sayError(error);
  process.exitCode = 1;
}
