import { z } from "zod";
import { Rejection } from "./rejection.ts";

const name = z
  .string()
  .max(64)
  .regex(/^[a-zA-Z0-9_-]+$/);
const jsonObject = z.record(z.string(), z.unknown());
const penalty = z.number().min(-2).max(2);

const SIGNATURES = {
  "image/png": /^\u0089PNG/,
  "image/jpeg": /^\u00ff\u00d8\u00ff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "application/pdf": /^%PDF-/,
};

/** A data URL of one of these types, whose bytes are of that type too. */
const dataUrlOf = (kind: string) =>
  z.string().refine((url) => {
    const [, type = "", start = ""] = /^data:([\w/]+);base64,([A-Za-z0-9+/]{16})/.exec(url) ?? [];
    return type.startsWith(kind) && SIGNATURES[type]?.test(atob(start));
  }, `Expected a base64-encoded data URL of a supported ${kind} type`);

const textPart = z.looseObject({ type: z.literal("text"), text: z.string() });
const userPart = z.discriminatedUnion("type", [
  textPart,
  z.strictObject({
    type: z.literal("image_url"),
    image_url: z.strictObject({
      url: dataUrlOf("image"),
      detail: z.enum(["auto", "low", "high", "original"]).optional(),
    }),
  }),
  z.strictObject({
    type: z.literal("file"),
    file: z.strictObject({ filename: z.string().regex(/\.pdf$/i), file_data: dataUrlOf("application/pdf") }),
  }),
]);
const content = z.union([z.string(), z.array(textPart).min(1)]);

const toolCall = z.strictObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.strictObject({ name, arguments: z.string() }),
});

const message = z.discriminatedUnion("role", [
  z.strictObject({ role: z.enum(["system", "developer"]), content, name: name.optional() }),
  z.strictObject({
    role: z.literal("user"),
    content: z.union([z.string(), z.array(userPart).min(1)]),
    name: name.optional(),
  }),
  z.strictObject({
    role: z.literal("assistant"),
    content: content.nullish(),
    name: name.optional(),
    refusal: z.string().nullish(),
    annotations: z.array(jsonObject).optional(),
    tool_calls: z.array(toolCall).min(1).optional(),
  }),
  z.strictObject({ role: z.literal("tool"), content, tool_call_id: z.string() }),
]);

const described = { name, description: z.string().optional(), strict: z.boolean().nullish() };
const functionDefinition = z.strictObject({ ...described, parameters: jsonObject.optional() });

const responseFormat = z.discriminatedUnion("type", [
  z.strictObject({ type: z.enum(["text", "json_object"]) }),
  z.strictObject({
    type: z.literal("json_schema"),
    json_schema: z.strictObject({ ...described, schema: jsonObject }),
  }),
]);

const chatBody = z.strictObject({
  model: z.string(),
  messages: z.array(message).min(1),
  temperature: z.number().min(0).max(2).nullish(),
  top_p: z.number().min(0).max(1).nullish(),
  frequency_penalty: penalty.nullish(),
  presence_penalty: penalty.nullish(),
  max_tokens: z.int().min(1).nullish(),
  max_completion_tokens: z.int().min(1).nullish(),
  n: z.int().min(1).max(128).nullish(),
  seed: z.int().nullish(),
  stop: z.union([z.string(), z.array(z.string()).max(4)]).nullish(),
  reasoning_effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).nullish(),
  verbosity: z.enum(["low", "medium", "high"]).nullish(),
  response_format: responseFormat.optional(),
  tools: z
    .array(z.strictObject({ type: z.literal("function"), function: functionDefinition }))
    .min(1)
    .max(128)
    .optional(),
  tool_choice: z.union([z.enum(["none", "auto", "required"]), jsonObject]).optional(),
  parallel_tool_calls: z.boolean().optional(),
  functions: z.array(functionDefinition).min(1).optional(),
  stream: z.boolean().nullish(),
  stream_options: z
    .strictObject({ include_usage: z.boolean().optional(), include_obfuscation: z.boolean().optional() })
    .nullish(),
  logit_bias: z.record(z.string(), z.number().min(-100).max(100)).nullish(),
  logprobs: z.boolean().nullish(),
  top_logprobs: z.int().min(0).max(20).nullish(),
  store: z.boolean().nullish(),
  metadata: z.record(z.string().max(64), z.string().max(512)).nullish(),
  service_tier: z.string().nullish(),
  user: z.string().optional(),
  safety_identifier: z.string().max(128).nullish(),
  prompt_cache_key: z.string().nullish(),
  prompt_cache_options: z.looseObject({ mode: z.enum(["implicit", "explicit"]).optional() }).optional(),
});

export type ChatBody = z.infer<typeof chatBody>;
export type Message = ChatBody["messages"][number];

const INTEGER_PARAMETERS = new Set(["max_tokens", "max_completion_tokens", "n", "seed", "top_logprobs"]);

function boundCode(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall, param: string): string {
  const side = issue.code === "too_big" ? "above_max" : "below_min";
  if (issue.origin === "array") return side === "below_min" ? "empty_array" : "array_above_max_length";
  if (issue.origin === "string") return `string_${side}_length`;
  return `${INTEGER_PARAMETERS.has(param) ? "integer" : "decimal"}_${side}_value`;
}

function rejectionFor(issue: z.core.$ZodIssue): Rejection {
  // A value that has the type of one branch of a union is judged by that branch.
  const branchIssues = issue.code === "invalid_union" ? issue.errors.flat() : [];
  const inner = branchIssues.find(({ code, path }) => code !== "invalid_type" || path.length > 0);
  if (inner) return rejectionFor({ ...inner, path: [...issue.path, ...inner.path] });

  const param = z.core.toDotPath(
    issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path,
  );
  const invalid = (code: string) => new Rejection(`Invalid '${param}': ${issue.message}.`, param, code);
  if (issue.code === "unrecognized_keys")
    return new Rejection(`Unknown parameter: '${param}'.`, param, "unknown_parameter");
  if (issue.input === undefined) {
    return new Rejection(`Missing required parameter: '${param}'.`, param, "missing_required_parameter");
  }
  if (issue.code === "too_big" || issue.code === "too_small") return invalid(boundCode(issue, param));
  const wrongType = issue.code === "invalid_type" || branchIssues.length > 0;
  return invalid(wrongType ? "invalid_type" : "invalid_value");
}

/** Checks the names, types and bounds that hold for every model. */
export function readChatBody(body: unknown): ChatBody {
  if (typeof body !== "object" || body === null || Array.isArray(body)) {
    throw new Rejection("We could not parse the JSON body of your request.", null);
  }
  const result = chatBody.safeParse(body, { reportInput: true });
  if (!result.success) throw rejectionFor(result.error.issues[0]);
  return result.data;
}

export function textOf({ content }: Message): string {
  return typeof content === "string" ? content : (content ?? []).map((piece) => piece.text ?? "").join("");
}
