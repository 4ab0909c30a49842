import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { type IncomingMessage, request as post } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";

/** Asks the database process to run one statement as the owner, or to write a backup. Gives the rows. */
export type Control = (action: "sql" | "backup", request: object) => Promise<unknown[]>;

/** Talks to the database process that wrote the folder's `control.json`. */
export async function connectControl(dataDir: string): Promise<Control> {
  const address = await readFile(join(dataDir, "control.json"), "utf8");
  const { url, secret } = JSON.parse(address) as { url: string; secret: string };
  const control: Control = async (action, request) => {
    const sent = post(`${url}/${action}`, { method: "POST", headers: { Authorization: `Bearer ${secret}` } });
    const [response] = (await once(sent.end(JSON.stringify(request)), "response")) as [IncomingMessage];
    const { rows, message } = (await json(response)) as { rows?: unknown[]; message?: string };
    if (!rows) throw new Error(message);
    return rows;
  };
  // A process that was killed leaves its file behind.
  await control("sql", { text: "select 1" });
  return control;
}
