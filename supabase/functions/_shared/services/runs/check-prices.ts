import type { Db } from "../../db/client.ts";
import { Refusal } from "../../refusal.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { currentPrices } from "../models/prices.ts";

/** Without a price, no limit can be kept. A check has no model. */
export async function checkPrices(
  db: Db,
  used: Array<{ provider?: string | null; model?: string | null }>,
  catalogue: Catalogue,
  capped: boolean,
): Promise<void> {
  const models = used.flatMap(({ provider, model }) =>
    provider && model ? catalogue.choose(provider, model) : [],
  );
  const prices = await currentPrices(db, catalogue.spender.workspaceId, models);
  for (const { id, payer } of models.filter((_, index) => !prices[index])) {
    if (payer === "platform") {
      throw new Refusal(
        400,
        `${id} has no known price, so it cannot run on the shared key. Use your own key, or ask an administrator to add its price.`,
      );
    }
    if (capped) throw new Refusal(400, `${id} has no known price, so a cost cap cannot be kept.`);
  }
}
