import type { Db } from "../db/client.ts";
import { unwrap } from "../db/unwrap.ts";
import type { Tables } from "../domain/database.types.ts";
import { guessProvider, type Model, modelRulesSchema } from "../domain/model.ts";
import { priceOn } from "../domain/price.ts";
import type { Connection } from "../llm/connection.ts";
import { rulesFor } from "../llm/dialect.ts";
import { liveModels } from "../llm/live-models.ts";
import { Refusal } from "../refusal.ts";

type Entry = Tables<"models"> & { model_prices: Tables<"model_prices">[] };

/** The models that one caller can reach. */
export interface Catalogue {
  models: Model[];
  /** A model by name, or the default. One that no list holds may still exist, so only its provider is checked. */
  choose(provider: string | undefined, id: string | undefined): Model & { payer: Connection["payer"] };
}

function currentPrice(prices: Entry["model_prices"]): Model["price"] {
  const price = priceOn(prices, new Date());
  return price ? { input: price.input, output: price.output } : null;
}

function describe(connection: Connection, id: string, entries: Entry[], shutdownDate?: string | null): Model {
  const entry = entries.find(
    (candidate) => candidate.provider === connection.provider && candidate.id === id,
  );
  return {
    id,
    name: entry?.name ?? id,
    provider: connection.provider,
    provider_name: connection.name,
    default: false,
    simulated: connection.payer === "simulated",
    shutdown_date: shutdownDate ?? entry?.shutdown_date ?? null,
    successor: entry?.successor ?? null,
    price: currentPrice(entry?.model_prices ?? []),
    rules: rulesFor(connection, id, entry && modelRulesSchema.parse(entry)),
  };
}

/** Lasting models before retiring ones, then the cheapest first: the first is the fallback default. */
function byUsefulness(a: Model, b: Model): number {
  const rank = (model: Model): number => (model.price ? 0 : 2) + (model.shutdown_date ? 1 : 0);
  return rank(a) - rank(b) || (a.price?.output ?? 0) - (b.price?.output ?? 0) || a.id.localeCompare(b.id);
}

async function modelsOf(connection: Connection, entries: Entry[]): Promise<Model[]> {
  const listed =
    (await liveModels(connection)) ?? entries.filter((entry) => entry.provider === connection.provider);
  return listed
    .map((model) => describe(connection, model.id, entries, model.shutdown_date))
    .sort(byUsefulness);
}

export async function loadCatalogue(
  db: Db,
  connections: Connection[],
  preferredId: string,
): Promise<Catalogue> {
  const entries = unwrap(await db.from("models").select("*, model_prices(*)"));
  const models = (await Promise.all(connections.map((connection) => modelsOf(connection, entries)))).flat();
  const fallback = models.find((model) => model.id === preferredId) ?? models[0];
  if (fallback) fallback.default = true;

  return {
    models,
    choose(provider, id) {
      const wanted = id === undefined ? fallback : { id, provider };
      if (!wanted) throw new Refusal(400, "No model is reachable. Add a provider key first.");
      const served =
        wanted.provider ?? models.find((model) => model.id === id)?.provider ?? guessProvider(wanted.id);
      const connection = connections.find((candidate) => candidate.provider === served);
      if (!connection) {
        throw new Refusal(
          400,
          `${wanted.id} cannot be reached: no key is set for the provider "${served}". Choose another model, or add a key.`,
        );
      }
      return { ...describe(connection, wanted.id, entries), payer: connection.payer };
    },
  };
}
