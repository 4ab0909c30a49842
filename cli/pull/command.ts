import { Command } from "commander";
import { forceOption, outOption, parseTaskId } from "../options.ts";
import { pullTask } from "./pull-task.ts";

export function pullCommand(): Command {
  return new Command("pull")
    .description("write a task on the server at ASSAY_URL out as an evaluation file")
    .argument("<task>", "the task's id, or its address in the app", parseTaskId)
    .addOption(outOption())
    .addOption(forceOption())
    .action(pullTask);
}
