import { Buffer } from "node:buffer";
import { sha256 } from "../../crypto.ts";
import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import { type FileFacts, fileFactsSchema } from "../../domain/attachments/file-facts.ts";
import type { Runtime } from "../../runtime.ts";
import type { Spender } from "../calls/spender.ts";

// All that reads or writes the table `files`.

const describedSchema = z.array(fileFactsSchema.extend({ hash: z.string() }));

export interface NewFile extends FileFacts {
  hash: string;
  /** Base64. */
  data: string;
}

export function newFile(facts: FileFacts, bytes: Uint8Array): NewFile {
  const hash = sha256(bytes);
  return {
    ...facts,
    hash,
    data: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64"),
  };
}

/** With the secret key, because a file's facts bound what its calls cost, and so must not come from a user. */
export async function storeFile({ service }: Runtime, spender: Spender, file: NewFile): Promise<void> {
  const { userId: p_user, workspaceId: p_workspace } = spender;
  unwrap(await service.rpc("store_file", { p_user, p_workspace, p_file: asJson(file) }));
}

/** The facts of those that the workspace has, by hash. `db` may hold the secret key. */
export async function describeFiles(
  db: Db,
  workspaceId: string,
  hashes: string[],
): Promise<Map<string, FileFacts>> {
  if (hashes.length === 0) return new Map();
  const answer = await db.rpc("describe_files", { p_workspace: workspaceId, p_hashes: [...new Set(hashes)] });
  return new Map(describedSchema.parse(unwrap(answer)).map(({ hash, ...facts }) => [hash, facts]));
}

/** For a call that the ledger has allowed. Gives base64. */
export async function readForCall({ service }: Runtime, workspaceId: string, hash: string): Promise<string> {
  return z
    .string()
    .parse(found(await service.rpc("read_file", { p_workspace: workspaceId, p_hash: hash }), "File"));
}

/** Undefined unless one of the caller's workspaces has it. */
export async function readFile(
  db: Db,
  hash: string,
): Promise<(FileFacts & { content: Uint8Array }) | undefined> {
  const [file] = unwrap(await db.from("files").select().eq("hash", hash).limit(1));
  return file && { ...fileFactsSchema.parse(file), content: Buffer.from(file.data, "base64") };
}
