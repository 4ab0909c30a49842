import { InvalidArgumentError, Option } from "commander";

export function parseText(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError("It cannot be empty.");
}

export function dataOption(): Option {
  return new Option("--data <folder>", "where the database and the secrets are kept")
    .argParser(parseText)
    .default(".assay");
}
