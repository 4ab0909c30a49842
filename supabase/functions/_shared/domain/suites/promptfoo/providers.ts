import { z } from "zod";
import { stringifyJson } from "../../exact-json.ts";
import { parametersSchema } from "../../prompts/prompt.ts";
import type { Entry } from "../entry.ts";
import type { SuiteModel } from "../suite.ts";
import type { Reader } from "./reader.ts";

const PROVIDER_ID =
  /^(openai|anthropic|google|azure|azureopenai|openrouter):(?:(?:chat|messages|responses):)?(?!(?:completion|embeddings?|image|assistant|realtime|moderation|live|agents):)(.+)$/;

/** promptfoo's defaults, which are not Assay's. */
const DEFAULTS = { temperature: 0, maxTokens: 1024 };

const PARAMETERS = {
  temperature: "temperature",
  max_tokens: "maxTokens",
  max_completion_tokens: "maxTokens",
  max_output_tokens: "maxTokens",
  maxOutputTokens: "maxTokens",
  top_p: "topP",
  frequency_penalty: "frequencyPenalty",
  presence_penalty: "presencePenalty",
  stop: "stopSequences",
  seed: "seed",
  reasoning_effort: "reasoningEffort",
} as const;

const formatSchema = z.object({
  type: z.enum(["text", "json_object", "json_schema"]),
  json_schema: z.object({ schema: z.unknown() }).optional(),
});

/** A provider is its id, an object with an `id`, or an object under its id. */
function partsOf(entry: Entry): { id: string; options: Entry } {
  const [firstKey = ""] = entry.keys;
  const id = entry.text ?? entry.at("id").text;
  return id === undefined ? { id: firstKey, options: entry.at(firstKey) } : { id, options: entry };
}

export function modelOf(entry: Entry): Pick<SuiteModel, "provider" | "model"> {
  const { id } = partsOf(entry);
  const [, provider, model] = PROVIDER_ID.exec(id) ?? [];
  if (provider && model) return { provider: provider.replace("azureopenai", "azure"), model };
  const advice = /^(file:|python:|exec:|https?)/.test(id)
    ? " Your own code or URL can be one of an assay.yaml's targets."
    : "";
  throw new Error(`Assay has no provider like "${id}".${advice}`);
}

function parametersOf(config: Entry): SuiteModel["parameters"] {
  const given = Object.entries(PARAMETERS)
    .filter(([key]) => config.at(key).isSet)
    .map(([key, name]): [string, unknown] => {
      const value = name === "stopSequences" ? [config.at(key).value].flat() : config.at(key).value;
      const { error } = parametersSchema.shape[name].safeParse(value);
      if (error) throw new Error(`${key}: ${error.issues[0]?.message ?? ""}.`);
      return [name, value];
    });
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}

async function readProvider(reader: Reader, entry: Entry): Promise<SuiteModel> {
  const { options } = partsOf(entry);
  const model = { ...modelOf(entry), label: options.at("label").text };
  const config = options.at("config");
  reader.allowKeys(options, ["id", "label", "config"], ["delay"]);
  reader.allowKeys(
    config,
    [...Object.keys(PARAMETERS), "response_format"],
    ["apiKey", "apiKeyEnvar", "maxRetries", "cost", "showThinking"],
  );
  const parameters = parametersOf(config);
  if (!config.at("response_format").isSet) return { ...model, parameters };

  const format = formatSchema.safeParse((await reader.resolve(config.at("response_format"))).value).data;
  if (!format || (format.type === "json_schema" && !format.json_schema))
    throw new Error("Its response_format is not one of OpenAI's.");
  if (format.type === "text") return { ...model, parameters };
  if (!format.json_schema) return { ...model, parameters: { ...parameters, responseFormat: "json" } };
  reader.notes.add(
    "With a response schema, assertions get the output as the model wrote it. promptfoo parses it first, so code there gets an object, and other assertions get it without its spaces.",
  );
  return {
    ...model,
    parameters: { ...parameters, responseFormat: "structured" },
    output_schema: stringifyJson(format.json_schema.schema),
  };
}

export async function readProviders(reader: Reader, providers: Entry): Promise<SuiteModel[]> {
  const models: SuiteModel[] = [];
  for (const entry of await reader.list(providers))
    models.push(...(await reader.attempt(entry, () => readProvider(reader, entry))));
  return models;
}
