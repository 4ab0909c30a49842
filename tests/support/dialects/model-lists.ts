const SAMPLING = ["max_tokens", "temperature", "top_p", "stop"];
const FORMATS = ["response_format", "structured_outputs"];

/** In the shape of OpenRouter's list. The models and prices are chosen for the tests. */
export const OPENROUTER_MODELS = [
  {
    id: "openai/gpt-6-luna",
    pricing: { prompt: "0.00000015", completion: "0.0000005", input_cache_read: "0.00000001", request: "0" },
    supported_parameters: ["max_tokens", "reasoning", "seed", "tools", ...FORMATS],
    architecture: { input_modalities: ["text", "image", "file"] },
    reasoning: { supported_efforts: ["max", "high", "low", "none"], mandatory: false },
  },
  {
    id: "openai/gpt-5.5-pro",
    supported_parameters: ["max_tokens", "reasoning", ...FORMATS],
    reasoning: { supported_efforts: ["high", "medium"], mandatory: true },
  },
  {
    id: "anthropic/claude-haiku-4.5",
    supported_parameters: [...SAMPLING, "reasoning", ...FORMATS],
    reasoning: { mandatory: false, default_enabled: false },
  },
  {
    id: "new/plain",
    pricing: { prompt: "0.000003", completion: "0.000007" },
    supported_parameters: ["max_tokens", "temperature"],
    architecture: { input_modalities: ["text"] },
    top_provider: { max_completion_tokens: 800 },
  },
  {
    id: "new/json:free",
    pricing: { prompt: "0", completion: "0" },
    supported_parameters: [...SAMPLING, "response_format"],
  },
  { id: "new/search", pricing: { prompt: "0", completion: "0", request: "0.005" } },
  {
    id: "openrouter/auto",
    pricing: { prompt: "-1", completion: "-1" },
    top_provider: { max_completion_tokens: null },
  },
];

/** As each kind of server signs its models. */
export const LOCAL_MODELS = [
  { id: "SmolLM2-135M-Instruct", owned_by: "llamacpp" },
  { id: "qwen3:8b", owned_by: "library" },
  { id: "deepseek-r1:8b", owned_by: "library" },
  { id: "gpt-oss:20b", owned_by: "library" },
  { id: "gpt-4", owned_by: "llamacpp" },
  { id: "mistral-large", owned_by: "mistralai" },
];
