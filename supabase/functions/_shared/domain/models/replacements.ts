import { guessRules, type Model, SANDBOX_PROVIDER } from "./model.ts";

/** Each further candidate costs calls, and makes every finding harder to prove. */
const SUGGESTED = 7;

function priceOf({ price }: Model): number {
  return price ? price.input + price.output : Number.MAX_VALUE;
}

/** Stands in for a model that no connected provider lists any more. */
export function unlistedModel({ provider, model: id }: { provider: string; model: string }): Model {
  return {
    id,
    name: id,
    provider,
    provider_name: provider,
    default: false,
    simulated: provider === SANDBOX_PROVIDER,
    catalogued: false,
    shutdown_date: null,
    successor: null,
    price: null,
    rules: guessRules(id),
  };
}

/**
 * The named successor first, then the cheapest of the models that are not retiring themselves.
 * A model that is staying is worth replacing only with a cheaper one.
 */
export function suggestReplacements(current: Model, models: Model[], isGone = false): Model[] {
  const isSuccessor = ({ provider, id }: Model): boolean =>
    provider === current.provider && id === current.successor;
  const lasting = models
    .filter(
      ({ shutdown_date, simulated }) =>
        shutdown_date === null && (simulated === current.simulated || (isGone && !simulated)),
    )
    .filter((model) => isGone || current.shutdown_date !== null || priceOf(model) < priceOf(current));
  // A provider's list may hold hundreds of models, old ones too. Those without a price are the last resort.
  const priced = lasting.filter((model) => model.price !== null || isSuccessor(model));
  const preferred = priced.some((model) => model.catalogued)
    ? priced.filter((model) => model.catalogued || isSuccessor(model))
    : priced;
  return (preferred.length > 0 ? preferred : lasting)
    .sort(
      (one, other) => Number(isSuccessor(other)) - Number(isSuccessor(one)) || priceOf(one) - priceOf(other),
    )
    .slice(0, SUGGESTED);
}
