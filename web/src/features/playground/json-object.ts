import { isJsonObject } from "@domain/response-schema.ts";
import type { FormRule } from "antd";

/** A blank text is an empty object. */
export function parseObject(text: string): Record<string, unknown> {
  const value: unknown = JSON.parse(text.trim() || "{}");
  if (!isJsonObject(value)) throw new Error("Enter a JSON object, such as {}");
  return value;
}

export const JSON_OBJECT_RULE: FormRule = {
  validator: (_rule, text: string | undefined) => Promise.resolve(text ?? "").then(parseObject),
};
