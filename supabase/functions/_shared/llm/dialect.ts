import { guessRules, guessSight, type ModelRules } from "../domain/models/model.ts";
import type { Adapter, Listing } from "./adapters/adapter.ts";
import { CLAUDE_SAMPLING } from "./adapters/anthropic.ts";
import { ADAPTERS } from "./adapters/registry.ts";
import type { Connection } from "./connection.ts";

export function baseModelOf({ models }: Connection, model: string): string {
  return models.find(({ id }) => id === model)?.base_model ?? model;
}

export function adapterFor(connection: Connection, model: string): Adapter {
  const adapter = ADAPTERS[connection.dialect];
  return adapter.behind?.(baseModelOf(connection, model)) ?? adapter;
}

/** What a model takes on this connection: the catalogue's rules or its family's, narrowed by the provider. */
export function rulesFor(
  connection: Connection,
  model: string,
  catalogued?: ModelRules,
  listing?: Listing,
): ModelRules {
  const base = baseModelOf(connection, model);
  const adapter = adapterFor(connection, model);
  const known = {
    ...guessSight(base),
    ...(catalogued ?? guessRules(base)),
    ...(/(^|\/)claude-/.test(base) && CLAUDE_SAMPLING),
  };
  return {
    ...known,
    ...adapter.rules?.({ id: model, base, isCatalogued: catalogued !== undefined, known }),
    ...(adapter.list?.read && listing?.rules?.(known)),
  };
}
