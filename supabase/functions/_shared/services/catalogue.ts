import type { Db } from "../db/client.ts";
import { unwrap } from "../db/unwrap.ts";
import type { Tables } from "../domain/database.types.ts";
import { guessProvider, type Model, modelRulesSchema } from "../domain/model.ts";
import { priceOn } from "../domain/price.ts";
import type { Connection } from "../llm/connection.ts";
import { rulesFor } from "../llm/dialect.ts";
import { liveModels } from "../llm/live-models.ts";
import { Refusal } from "../refusal.ts";
import type { Runtime } from "../runtime.ts";
import { reachableConnections } from "./connections.ts";

type Entry = Tables<"models"> & { model_prices: Tables<"model_prices">[] };

/** The models that one caller can reach. */
export interface Catalogue {
  models: Model[];
  /** Who lists a model, or else whom its name suggests. */
  providerOf(id: string): string;
  /** A model by name, or a provider's first, or the default. One that no list holds may still exist. */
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

export async function loadCatalogue(runtime: Runtime, db: Db, userId: string): Promise<Catalogue> {
  const connections = await reachableConnections(runtime, userId);
  const entries = unwrap(await db.from("models").select("*, model_prices(*)"));
  const models = (await Promise.all(connections.map((connection) => modelsOf(connection, entries)))).flat();
  const fallback = models.find((model) => model.id === runtime.settings.ASSAY_DEFAULT_MODEL) ?? models[0];
  if (fallback) fallback.default = true;

  const providerOf = (id: string): string =>
    models.find((model) => model.id === id)?.provider ?? guessProvider(id);

  function defaultOf(provider: string | undefined): Model {
    const model = [fallback, ...models].find((one) => !provider || one?.provider === provider);
    if (model) return model;
    throw new Refusal(
      400,
      `No model${provider ? ` of "${provider}"` : ""} is reachable. Add a provider key first.`,
    );
  }

  return {
    models,
    providerOf,
    choose(provider, asked) {
      const { id, provider: served } =
        asked === undefined ? defaultOf(provider) : { id: asked, provider: provider ?? providerOf(asked) };
      const connection = connections.find((candidate) => candidate.provider === served);
      if (!connection) {
        throw new Refusal(
          400,
          `${id} cannot be reached: no key is set for the provider "${served}". Choose another model, or add a key.`,
        );
      }
      const listed = models.find((model) => model.provider === served && model.id === id);
      return { ...(listed ?? describe(connection, id, entries)), payer: connection.payer };
    },
  };
}
