import { validateChatRequest } from "../provider/validate.ts";

// Written from the providers' documentation, apart from the product's own table: a mistake there must fail here.
// What a provider would ignore without a word is refused too, since the user would believe that it was used.

const openAiError = (_status, message, code = null) => ({
  error: { message, type: "invalid_request_error", code },
});
const listOf = (...ids) => ({ object: "list", data: ids.map((id) => ({ id })) });

export const GEMINI_SIGNATURE = "c2lnbmVkIGJ5IEdlbWluaQ==";

/** A day's quota and a minute's differ only in the quota's id. */
export const geminiQuota = (period, wait) => [
  429,
  `You exceeded your current quota, please check your plan and billing details. Please retry in ${wait}.`,
  "RESOURCE_EXHAUSTED",
  [
    {
      "@type": "type.googleapis.com/google.rpc.QuotaFailure",
      violations: [{ quotaId: `GenerateRequests${period}PerProjectPerModel` }],
    },
  ],
];

function refuse(body, ...fields) {
  const sent = fields.find((field) => field in body);
  if (sent) throw new Error(`Unknown name "${sent}": Cannot find field.`);
}

function demand(condition, message) {
  if (!condition) throw new Error(message);
}

const partsOf = (body) => body.messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));

function refusePdf(body) {
  demand(!partsOf(body).some(({ type }) => type === "file"), "Invalid content part type: file.");
}

const NOT_ROUTED_BY = ["model", "messages", "provider", "plugins", "stream", "stream_options"];

function hasEndpoint(body, { supported_parameters: supported, reasoning }) {
  const needed = Object.keys(body).filter((field) => !NOT_ROUTED_BY.includes(field));
  if (body.response_format?.type === "json_schema") needed.push("structured_outputs");
  const takesEffort =
    !body.reasoning || (reasoning?.supported_efforts?.includes(body.reasoning.effort) ?? true);
  return takesEffort && needed.every((field) => supported.includes(field));
}

/**
 * `check` throws for a request that the provider would not honour. `error` is its error body, `badKey` and each of
 * `noFunds` are the arguments for one, and `get` answers its GET paths.
 */
export const DIALECTS = {
  openai: {
    path: "/v1",
    check: validateChatRequest,
    error: openAiError,
    badKey: [401, "Incorrect API key provided.", "invalid_api_key"],
    noFunds: [[429, "You have no credit left.", "credit_balance_exhausted"]],
    get: { "/models": listOf("gpt-6-luna", "text-embedding-3-small") },
  },

  anthropic: {
    path: "/v1",
    check(body) {
      refuse(body, "seed", "frequency_penalty", "presence_penalty", "reasoning_effort", "store");
      refusePdf(body);
      demand(
        partsOf(body).every(({ text }) => text?.trim() !== ""),
        "text content blocks must contain non-whitespace text",
      );
      demand(!("temperature" in body && "top_p" in body), "temperature and top_p cannot both be specified.");
      demand(!(body.temperature > 1), "temperature is clamped to 1.");
      demand(body.stop?.every((stop) => stop.trim()) ?? true, "A stop sequence must not be only whitespace.");
      if (body.model.endsWith("5-5")) refuse(body, "temperature", "top_p");
      if (!body.response_format) return;
      demand(body.response_format.json_schema?.strict, "response_format must be a strict json_schema.");
      demand(
        !/"(minimum|maximum|maxLength|\$ref)":/.test(JSON.stringify(body.response_format)),
        "Unsupported keyword.",
      );
    },
    error: (_status, message, type = "invalid_request_error", details) => ({
      type: "error",
      error: { type, message, details },
    }),
    badKey: [401, "invalid x-api-key", "authentication_error"],
    noFunds: [
      [
        429,
        "The monthly limit is reached.",
        "rate_limit_error",
        { error_code: "enforced_spend_limit_reached" },
      ],
      [400, "You have reached your specified workspace API usage limits."],
      [400, "Your credit balance is too low to access the Anthropic API."],
    ],
    mayGet: (headers, key) =>
      headers["x-api-key"] === key && headers["anthropic-version"] && !headers.authorization,
    get: {
      "/models": {
        data: [
          { type: "model", id: "claude-haiku-4-5" },
          { type: "model", id: "claude-opus-5-5" },
        ],
      },
    },
  },

  google: {
    path: "/v1beta/openai",
    check(body) {
      refuse(body, "seed", "frequency_penalty", "presence_penalty", "store");
      refusePdf(body);
      if (body.model === "gemini-3.8-flash") refuse(body, "temperature", "top_p");
      demand([undefined, "low", "medium", "high"].includes(body.reasoning_effort), "Thinking cannot be off.");
      for (const { tool_calls: calls } of body.messages.filter(({ tool_calls }) => tool_calls)) {
        const signature = calls[0].extra_content?.google?.thought_signature;
        demand(signature, "Function call is missing a thought_signature.");
        demand(
          [GEMINI_SIGNATURE, "skip_thought_signature_validator"].includes(signature),
          "Corrupted thought signature.",
        );
      }
    },
    error: (code, message, status = "INVALID_ARGUMENT", details) => [
      { error: { code, message, status, details } },
    ],
    badKey: [400, "API key not valid. Please pass a valid API key."],
    noFunds: [
      [402, "Your prepaid credits are spent."],
      geminiQuota("PerDay", "55s"),
      [429, "Quota exceeded. Please retry in 7h3m12.5s.", "RESOURCE_EXHAUSTED"],
    ],
    get: { "/models": listOf("models/gemini-3.8-flash", "models/gemini-embedding-001") },
  },

  azure: {
    path: "/openai/v1",
    check(body) {
      const model = { support: "gpt-6-luna", unnamed: "gpt-6.1-sol" }[body.model];
      demand(model, "The API deployment for this resource does not exist.");
      refusePdf(body);
      validateChatRequest({ ...body, model });
    },
    error: (status, message, code = String(status)) => ({ error: { code, message } }),
    badKey: [401, "Access denied due to invalid subscription key or wrong API endpoint."],
    noFunds: [[429, "The quota is spent.", "insufficient_quota"]],
    // Models, which cannot be called; not deployments.
    get: { "/models": listOf("gpt-6-luna", "gpt-6.1-sol") },
  },

  openrouter: {
    path: "/api/v1",
    check(body, listed) {
      demand(body.provider?.require_parameters, "Parameters may be ignored without require_parameters.");
      refuse(body, "store");
      const hasPdf = partsOf(body).some(({ type }) => type === "file");
      demand(
        !hasPdf || body.plugins?.[0].pdf.engine,
        "With no engine named, a PDF may be charged by the page.",
      );
      if (listed?.supported_parameters && !hasEndpoint(body, listed)) {
        const message = "No endpoints found that can handle the requested parameters.";
        throw Object.assign(new Error(message), { status: 404 });
      }
    },
    error: (code, message) => ({ error: { code, message } }),
    badKey: [401, "User not found."],
    noFunds: [
      [402, "Insufficient credits."],
      [403, "Key limit exceeded (total limit)."],
    ],
    mayGet: (headers, key, path) => path === "/models" || headers.authorization === `Bearer ${key}`,
    get: { "/models": listOf("meta-llama/llama-4-scout"), "/key": { data: { usage: 0 } } },
  },

  compatible: {
    path: "/v1",
    check(body, listed) {
      refuse(body, "max_completion_tokens", "store");
      refusePdf(body);
      const isIgnored = listed?.owned_by === "llamacpp" && body.response_format?.type === "json_object";
      demand(!isIgnored, "llama.cpp answers json_object with prose.");
    },
    error: (_status, message) => ({ error: message }),
    badKey: [401, "unauthorized"],
    noFunds: [[402, "payment required"]],
    get: { "/models": listOf("qwen3:8b", "nomic-embed-text") },
  },
};
