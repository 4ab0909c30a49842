import { z } from "zod";
import type { Client } from "./client.ts";

/** A file's rows are in a dataset only until the session has taken its snapshot. */
export async function withTemporaryDataset<Result>(
  api: Client,
  name: string,
  work: (id: string) => Promise<Result>,
): Promise<Result> {
  const { id } = z.object({ id: z.string() }).parse(await api("POST", "/datasets", { name }));
  try {
    return await work(id);
  } finally {
    await api("DELETE", `/datasets/${id}`);
  }
}
