import { isJsonObject, parseJson } from "@domain/exact-json.ts";
import type { FormRule } from "antd";

/** A blank text is an empty object. */
export function parseObject(text: string): Record<string, unknown> {
  const value = parseJson(text.trim() || "{}");
  if (!isJsonObject(value)) throw new Error("Enter a JSON object, such as {}");
  return value;
}

export const JSON_OBJECT_RULE: FormRule = {
  validator: (_rule, text: string | undefined) => Promise.resolve(text ?? "").then(parseObject),
};
