import { Command } from "commander";
import { jsonSchemaText } from "../file/schema.ts";
import { writeNewFiles } from "../file/write.ts";
import { forceOption } from "../options.ts";
import { EXAMPLE } from "./example.ts";

export function initCommand(): Command {
  return new Command("init")
    .description("write a small evaluation that runs as it is, with no key")
    .argument("[folder]", "where to write it", ".")
    .addOption(forceOption())
    .action((folder: string, flags: { force?: boolean }) => writeNewFiles(folder, EXAMPLE, flags));
}

export function schemaCommand(): Command {
  return new Command("schema")
    .description("print the JSON Schema of an evaluation file, for editors")
    .action(() => void process.stdout.write(jsonSchemaText()));
}
