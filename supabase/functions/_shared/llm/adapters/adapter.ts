import type { ModelRules } from "../../domain/models/model.ts";
import type { Failure, ProviderError, ChatRequest } from "./shapes.ts";

export interface ModelName {
  id: string;
  /** The model behind a deployment; otherwise the id. */
  base: string;
  isCatalogued: boolean;
  /** What the catalogue, or the model's family, says that it takes. */
  known: ModelRules;
}

/** Dollars for a million tokens. Empty when no published price applies to the model. */
export type Quote = Partial<Record<"input" | "output" | "cached_input" | "cache_write", number>>;

/** What a provider's model list says of one model. */
export interface Listing {
  /** Laid over everything else that is known of the model. */
  rules?: (known: ModelRules) => Partial<ModelRules>;
  quote?: Quote;
}

/** Where a provider's Chat Completions departs from the common form. What is left out does not depart. */
export interface Adapter {
  /** The adapter of whoever really answers for this model, when that is another. */
  behind?: (baseModel: string) => Adapter | undefined;
  /** Laid over what is known of the model. */
  rules?: (model: ModelName) => Partial<ModelRules>;
  /** The request as the provider takes it. */
  request?: (common: ChatRequest) => ChatRequest;
  /** The fields that a tool call in the messages needs, given the signature that it came with. */
  signCall?: (signature: string | undefined) => object;
  signatureOf?: (call: Record<string, unknown>) => string | undefined;
  /** What a finish reason of the provider's own means. */
  stopReason?: (given: string) => "length" | "error" | undefined;
  /** What an error means, where its status and headers do not say. */
  failure?: (error: ProviderError) => Partial<Pick<Failure, "kind" | "retryAfterMs">> | undefined;
  /** True when `usage.cost` is what the call cost, in dollars. */
  reportsCost?: boolean;
  /** Left out, OpenAI bills a large picture at its full size, which has no useful bound. */
  imageDetail?: "high";
  list?: {
    read?: (entry: Record<string, unknown>, list: unknown) => Listing;
    headers?: (apiKey: string) => Record<string, string | null>;
    query?: Record<string, number>;
    /** The id that calls take. */
    idOf?: (listed: string) => string;
    /** Set where the model list answers any key. */
    keyCheckPath?: string;
  };
}

/** A provider that we know by name. The form for users' keys offers each. */
export interface VendorAdapter extends Adapter {
  name: string;
  /** Empty when each customer has an address of their own. */
  baseUrl: string;
  /** The hosts of those addresses. */
  hosts?: RegExp;
}
