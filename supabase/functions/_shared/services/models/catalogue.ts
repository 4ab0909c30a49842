import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import type { Tables } from "../../domain/database.types.ts";
import {
  bareName,
  guessProvider,
  type Model,
  modelRulesSchema,
  undated,
  type UnpricedModel,
} from "../../domain/models/model.ts";
import type { Connection } from "../../llm/connection.ts";
import { rulesFor } from "../../llm/dialect.ts";
import { type LiveModel, liveModels } from "../../llm/live-models.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import type { Spender } from "../calls/spender.ts";
import { reachableConnections } from "./connections.ts";
import { currentPrices, saveQuotes } from "./prices.ts";

type Entry = Tables<"models">;

/** The models that one caller can reach in one workspace. */
export interface Catalogue {
  spender: Spender;
  models: Model[];
  /** Who lists a model, or else whom its name suggests. */
  providerOf(id: string): string;
  /** A model by name, or a provider's first, or the default. One that no list holds may still exist. */
  choose(
    provider: string | undefined,
    id: string | undefined,
  ): UnpricedModel & { payer: Connection["payer"] };
}

function describe(connection: Connection, listed: LiveModel, entries: Entry[]): UnpricedModel {
  const { id } = listed;
  const entryOf = (name: string): Entry | undefined =>
    entries.find((candidate) => candidate.provider === connection.provider && candidate.id === name);
  const own = entryOf(id);
  const entry = own ?? entryOf(undated(id));
  return {
    id,
    name: own?.name ?? id,
    provider: connection.provider,
    provider_name: connection.name,
    default: false,
    simulated: connection.payer === "simulated",
    catalogued: own !== undefined,
    shutdown_date: listed.shutdown_date ?? entry?.shutdown_date ?? null,
    successor: entry?.successor ?? null,
    rules: rulesFor(connection, id, entry && modelRulesSchema.parse(entry), listed),
  };
}

/** The catalogue's before other priced ones, lasting before retiring, then the cheapest first. */
function byUsefulness(a: Model, b: Model): number {
  const rank = ({ price, catalogued, shutdown_date }: Model): number =>
    (!price ? 4 : catalogued ? 0 : 2) + (shutdown_date ? 1 : 0);
  return rank(a) - rank(b) || (a.price?.output ?? 0) - (b.price?.output ?? 0) || a.id.localeCompare(b.id);
}

export async function loadCatalogue(runtime: Runtime, db: Db, spender: Spender): Promise<Catalogue> {
  const connections = await reachableConnections(runtime, spender);
  const entries = unwrap(await db.from("models").select());

  async function modelsOf(connection: Connection): Promise<Model[]> {
    const live = await liveModels(connection);
    if (live) await saveQuotes(runtime, connection, live);
    const listed = live ?? entries.filter((entry) => entry.provider === connection.provider);
    const described = listed.map((model) => describe(connection, model, entries));
    const prices = await currentPrices(db, spender.workspaceId, described);
    return described.map((model, index) => ({ ...model, price: prices[index] ?? null })).sort(byUsefulness);
  }

  /** The operator's default, also under a router's name for it. Else the most useful. */
  function defaultAmong(some: Model[]): Model | undefined {
    const wanted = runtime.settings.ASSAY_DEFAULT_MODEL;
    return some.find(({ id }) => id === wanted) ?? some.find(({ id }) => bareName(id) === wanted) ?? some[0];
  }

  const models = (await Promise.all(connections.map(modelsOf))).flat();
  const fallback = defaultAmong(models);
  if (fallback) fallback.default = true;

  const providerOf = (id: string): string =>
    models.find((model) => model.id === id)?.provider ?? guessProvider(id);

  function defaultOf(provider: string | undefined): Model {
    const model = defaultAmong(models.filter((one) => !provider || one.provider === provider));
    if (model) return model;
    throw new Refusal(
      400,
      `No model${provider ? ` of "${provider}"` : ""} is reachable. Add a provider key first.`,
    );
  }

  return {
    spender,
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
      return { ...(listed ?? describe(connection, { id }, entries)), payer: connection.payer };
    },
  };
}
