import { z } from "zod";
import { parseJson } from "../../exact-json.ts";
import { messageOf } from "../../text.ts";
import { type Finding, flag } from "./check.ts";

export const jsonOptions = z.strictObject({ allow_code_fence: z.boolean().default(false) });
export const jsonOptionFields = { allow_code_fence: flag("Allow a code fence") };

const FENCED = /^```(?:json)?(.*)```$/is;

/** Hands the output's value to `score`. An output that is not JSON is simply wrong. */
export function scoreJson(
  output: string,
  options: z.infer<typeof jsonOptions>,
  score: (value: unknown) => Finding,
): Finding {
  const fenced = FENCED.exec(output.trim())?.[1];
  if (fenced !== undefined && !options.allow_code_fence) {
    return { score: 0, reason: "Not valid JSON: it is wrapped in a code fence." };
  }
  let value: unknown;
  try {
    value = parseJson(fenced ?? output);
  } catch (error) {
    return { score: 0, reason: `Not valid JSON: ${messageOf(error)}` };
  }
  return score(value);
}
