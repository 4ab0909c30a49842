import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { checkBackup } from "../../supabase/local/backup/format.ts";
import { openDatabase, withDatabase } from "../data-folder.ts";
import { dataOption, parseText } from "../options.ts";
import { loadSecrets } from "../secrets.ts";

export function backupCommand(): Command {
  return new Command("backup")
    .description("write the data and its secrets to one file, whether Assay is running or not")
    .argument("<file>", "the file to write", parseText)
    .addOption(dataOption())
    .action(async (name: string, { data }: { data: string }) => {
      const file = resolve(name);
      if (existsSync(file)) throw new Error(`${file} already exists. Choose another name.`);
      await withDatabase(resolve(data), (control) => control("backup", { file }));
      console.log(`Wrote ${file}. It holds the secrets that open stored keys, so keep it private.`);
    });
}

export function restoreCommand(): Command {
  return new Command("restore")
    .description("load a backup into an empty data folder")
    .argument("<file>", "a file that assay backup wrote", parseText)
    .addOption(dataOption())
    .action(async (name: string, { data }: { data: string }) => {
      const [restoreFrom, dataDir] = [resolve(name), resolve(data)];
      if (existsSync(dataDir) && readdirSync(dataDir).length > 0) {
        throw new Error(`${dataDir} is not empty. Move it away, or name an empty folder with --data.`);
      }
      const { secrets, created_at } = await checkBackup(restoreFrom);
      try {
        await openDatabase({ dataDir, restoreFrom, secrets: loadSecrets(dataDir, secrets) }, () =>
          Promise.resolve(),
        );
      } catch (error) {
        for (const entry of existsSync(dataDir) ? readdirSync(dataDir) : [])
          rmSync(join(dataDir, entry), { recursive: true });
        throw error;
      }
      console.log(`Restored the backup of ${created_at} into ${dataDir}.`);
    });
}
