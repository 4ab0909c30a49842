import { assertions } from "../assertions/check.ts";
import { code } from "../own-code.ts";
import type { Check } from "./check.ts";
import { contains } from "./contains.ts";
import { exact } from "./exact.ts";
import { jsonFields } from "./json-fields.ts";
import { json } from "./json.ts";
import { length } from "./length.ts";
import { number } from "./number.ts";
import { regex } from "./regex.ts";
import { schema } from "./schema.ts";
import { toolCall } from "./tool-call.ts";

/** Every check, under the `type` that is stored and sent, in the order in which the form lists them. */
export const CHECKS = {
  exact,
  contains,
  regex,
  json,
  schema,
  json_fields: jsonFields,
  number,
  length,
  tool_call: toolCall,
  assertions,
  code,
};
export type CheckType = keyof typeof CHECKS;

const BY_TYPE = new Map<string, Check>(Object.entries(CHECKS));

export function findCheck(type: string): Check | undefined {
  return BY_TYPE.get(type);
}
