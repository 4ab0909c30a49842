import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { type Model, modelSchema } from "../../domain/models/model.ts";
import { isVendor } from "../../llm/adapters/registry.ts";
import type { Connection } from "../../llm/connection.ts";
import type { LiveModel } from "../../llm/live-models.ts";
import type { Runtime } from "../../runtime.ts";

/** What the ledger would charge the caller for each model, in the same order. */
export async function currentPrices(
  db: Db,
  workspaceId: string,
  models: Array<{ provider: string; id: string }>,
): Promise<Array<Model["price"]>> {
  const asked = models.map(({ provider, id }) => ({ provider, model: id }));
  return z
    .array(modelSchema.shape.price)
    .parse(unwrap(await db.rpc("current_prices", { p_models: asked, p_workspace: workspaceId })));
}

/** Tells the ledger what a connection's list says of prices, in place of what it said before. */
export async function saveQuotes(
  { service }: Runtime,
  { provider, workspaceId }: Connection,
  listed: LiveModel[],
): Promise<void> {
  if (!isVendor(provider)) return;
  const quotes = Object.fromEntries(listed.flatMap(({ id, quote }) => (quote ? [[id, quote] as const] : [])));
  unwrap(
    await service.rpc("save_quoted_prices", {
      p_provider: provider,
      p_quotes: asJson(quotes),
      p_workspace: workspaceId,
    }),
  );
}
