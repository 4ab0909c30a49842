import { resolve } from "node:path";
import { Command } from "commander";
import { withDatabase } from "../data-folder.ts";
import { dataOption } from "../options.ts";

const CHANGES = [
  {
    name: "grant",
    description: "make an account an administrator",
    metadata: `coalesce(raw_app_meta_data, '{}') || '{"role": "admin"}'`,
    outcome: "is an administrator from their next login.",
  },
  {
    name: "revoke",
    description: "take the role away, with immediate effect",
    metadata: "raw_app_meta_data - 'role'",
    outcome: "is no longer an administrator.",
  },
];

export function adminCommand(): Command {
  const admin = new Command("admin").description(
    "choose the administrators, whether Assay is running or not",
  );
  for (const { name, description, metadata, outcome } of CHANGES) {
    admin
      .command(name)
      .description(description)
      .argument("<email>", "the account's address")
      .addOption(dataOption())
      .action(async (email: string, { data }: { data: string }) => {
        const update = `update auth.users set raw_app_meta_data = ${metadata} where lower(email) = lower($1) returning id`;
        const changed = await withDatabase(resolve(data), (control) =>
          control("sql", { text: update, parameters: [email.trim()] }),
        );
        if (changed.length === 0)
          throw new Error(`No account has the address ${email}. It must sign up first.`);
        console.log(`${email} ${outcome}`);
      });
  }
  return admin;
}
