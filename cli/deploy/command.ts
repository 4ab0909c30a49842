import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { parseText } from "../options.ts";
import { readSettings } from "../settings.ts";
import { authSecrets } from "./auth-config.ts";
import { checkMovable, writeDataSql } from "./data-sql.ts";
import { functionSecrets, SIGNING_KEY_FILE } from "./function-secrets.ts";
import { projectOf } from "./project.ts";
import { writeSite } from "./site.ts";
import { runSteps, stepsFor } from "./steps.ts";
import { writeWorkdir } from "./workdir.ts";

interface Options {
  project: string;
  publishableKey: string;
  out: string;
  backup?: string;
  useApi?: boolean;
  dryRun?: boolean;
}

export function deployCommand(): Command {
  return new Command("deploy")
    .description("deploy to a hosted Supabase project, and write the web app for a static host")
    .requiredOption("--project <ref>", "the project's reference")
    .requiredOption("--publishable-key <key>", "the project's publishable key, which is public")
    .option("--out <folder>", "where the keys are kept and the site is written", parseText, ".assay-hosted")
    .option("--backup <file>", "also turn this backup into SQL, and keep its encryption key", parseText)
    .option("--use-api", "let Supabase bundle the functions, which needs no Docker")
    .option("--dry-run", "write the folder and print the commands, but contact nothing")
    .action(deploy);
}

async function deploy(options: Options): Promise<void> {
  const settings = readSettings();
  const project = projectOf(options.project, options.publishableKey, settings.publicUrl);
  const out = resolve(options.out);
  // New keys would replace those of an earlier deployment, whose stored provider keys could then not be read.
  const hasKeys = [SIGNING_KEY_FILE, "secrets.json"].every((file) => existsSync(join(out, file)));
  if (!options.dryRun && !hasKeys) {
    throw new Error(`${out} holds no keys. Bring back the first deployment's, or make some with --dry-run.`);
  }
  const backup = options.backup === undefined ? undefined : await checkMovable(options.backup);
  const secrets = functionSecrets(out, project, settings.forFunctions, backup?.secrets);
  // The folder may lie in any repository, and must never be committed.
  writeFileSync(join(out, ".gitignore"), "*\n");

  writeSite(join(out, "site"), project);
  if (options.backup) await writeDataSql(options.backup, join(out, "data.sql"));

  const workdir = join(out, "workdir");
  const steps = stepsFor(project, workdir, options.useApi ?? false);
  console.log(`Function secrets: ${Object.keys(secrets).sort().join(", ")}`);
  writeWorkdir(workdir, project, secrets, settings.signIn);
  if (options.dryRun) {
    for (const step of steps) console.log(`Would run: supabase ${step.join(" ")}`);
  } else {
    const env = authSecrets(settings.signIn);
    try {
      runSteps(steps, env, Object.values({ ...secrets, ...env }));
    } finally {
      rmSync(workdir, { recursive: true });
    }
  }

  console.log(`Keep ${out} safe and private: it holds the keys. What is left for you:`);
  console.log(`- Once: import ${SIGNING_KEY_FILE} into the project's JWT signing keys, and rotate to it.`);
  if (backup) console.log("- Once: load data.sql with psql, after deploying and before anyone signs up.");
  console.log(`- Publish ${join(out, "site")} at ${project.siteUrl}.`);
}
