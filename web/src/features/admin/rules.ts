import { MOST_DOLLARS } from "@contract/accounts/admin.ts";
import { formatCount } from "@domain/format.ts";
import type { FormRule } from "antd";

export const REQUIRED: FormRule = { required: true, message: "Required" };

/** A rule and not the input's `min` and `max`, which would change a mistyped amount without a word. */
export const DOLLARS: FormRule = {
  type: "number",
  min: 0,
  max: MOST_DOLLARS,
  message: `From 0 to ${formatCount(MOST_DOLLARS)}`,
};
