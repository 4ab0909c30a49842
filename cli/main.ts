#!/usr/bin/env node
import { Command } from "commander";
import { messageOf } from "../supabase/functions/_shared/domain/text.ts";
import { adminCommand } from "./admin/command.ts";
import { backupCommand, restoreCommand } from "./backup/command.ts";
import { deployCommand } from "./deploy/command.ts";
import { evalCommand } from "./eval/command.ts";
import { packageVersion } from "./package-root.ts";
import { startCommand } from "./start/command.ts";

const program = new Command("assay")
  .description("A workbench that tells you which prompt is better, and what finding out costs")
  .version(packageVersion())
  .addCommand(startCommand())
  .addCommand(evalCommand())
  .addCommand(adminCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(deployCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${messageOf(error).replace(/\s*\n\s*/g, " ")}`);
  process.exitCode = 1;
}
