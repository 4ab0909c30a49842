import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Flags } from "./flags.ts";
import { asJson, asJunit, asMarkdown, asText } from "./formats.ts";
import type { Report } from "./gate.ts";
import { asHtml } from "./html.ts";
import { say } from "./terminal.ts";

const WRITERS = { json: asJson, junit: asJunit, markdown: asMarkdown, html: asHtml };

/** Prints the verdict, and writes the reports that the flags ask for. */
export async function publish(report: Report, flags: Flags): Promise<void> {
  console.log(asText(report));
  if (report.checks.length === 0)
    say("error: The baseline is the only configuration, so nothing was tested.");
  for (const format of ["json", "junit", "markdown", "html"] as const) {
    const file = flags[format];
    if (!file) continue;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, await WRITERS[format](report));
  }
}
