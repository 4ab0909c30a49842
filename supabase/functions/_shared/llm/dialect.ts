import { guessRules, type ModelRules } from "../domain/model.ts";
import type { Dialect } from "../domain/provider.ts";
import type { Connection } from "./connection.ts";

/** Where a provider's version of Chat Completions departs from OpenAI's. */
interface Traits {
  tokenCap: "max_completion_tokens" | "max_tokens";
  /** Sent with every call. */
  fields?: { store?: false; provider?: { require_parameters: true } };
  /** Laid over each model's own rules. */
  rules?: Partial<ModelRules>;
  /** How it says that a key is bad or the funds are spent, where the status does not. */
  badKey?: RegExp;
  noFunds?: RegExp;
  listHeaders?: (apiKey: string) => Record<string, string | null>;
  listQuery?: Record<string, number>;
  /** Set where the model list answers any key. */
  keyCheckPath?: string;
}

// Left out, `store` would follow the logging setting of the key's project. Gemini refuses the field.
const OPENAI: Traits = { tokenCap: "max_completion_tokens", fields: { store: false } };
/** Claude refuses top_p beside a temperature, whoever serves it. */
const CLAUDE_SAMPLING = { max_temperature: 1, takes_top_p: false };
const NO_EXTRAS = { takes_penalties: false, takes_seed: false };

export const TRAITS: Record<Dialect, Traits> = {
  openai: OPENAI,
  azure: OPENAI,
  anthropic: {
    tokenCap: "max_tokens",
    rules: {
      ...CLAUDE_SAMPLING,
      ...NO_EXTRAS,
      reasoning_efforts: [],
      takes_blank_stops: false,
      takes_loose_json: false,
    },
    noFunds: /credit balance is too low/i,
    // The list is not part of the compatible layer.
    listHeaders: (apiKey) => ({
      authorization: null,
      "x-api-key": apiKey,
      "anthropic-version": "2023-06-01",
    }),
    listQuery: { limit: 1000 },
  },
  google: { tokenCap: "max_tokens", rules: NO_EXTRAS, badKey: /API key (not valid|expired)|valid API key/i },
  // Without this field, it routes to endpoints that ignore parameters without a word.
  openrouter: {
    tokenCap: "max_tokens",
    fields: { provider: { require_parameters: true } },
    keyCheckPath: "/key",
  },
  // Ollama drops the newer name, which would leave the answer with no cap.
  compatible: { tokenCap: "max_tokens" },
};

const OPENAI_MODEL = /^(gpt-\d|o\d|chatgpt-)/;
/** What every OpenAI family takes, for a deployment whose model is not known. */
const ANY_DEPLOYMENT = { takes_sampling: "never", takes_penalties: false, takes_stop: false } as const;

function baseModelOf({ models }: Connection, model: string): string {
  return models.find(({ id }) => id === model)?.base_model ?? model;
}

/** A compatible server that offers OpenAI's own models is a proxy in front of OpenAI. */
export function traitsFor(connection: Connection, model: string): Traits {
  const isProxy = connection.dialect === "compatible" && OPENAI_MODEL.test(baseModelOf(connection, model));
  return isProxy ? OPENAI : TRAITS[connection.dialect];
}

/** What a model takes on this connection: the catalogue's rules or its family's, narrowed by the dialect. */
export function rulesFor(connection: Connection, model: string, catalogued?: ModelRules): ModelRules {
  const base = baseModelOf(connection, model);
  const isOpaque = connection.dialect === "azure" && base === model && !OPENAI_MODEL.test(model);
  return {
    ...(catalogued ?? { ...guessRules(base), ...(isOpaque && ANY_DEPLOYMENT) }),
    ...(/(^|\/)claude-/.test(base) && CLAUDE_SAMPLING),
    ...TRAITS[connection.dialect].rules,
  };
}
