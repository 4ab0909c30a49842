import type { FormRule } from "antd";

export const REQUIRED: FormRule = { required: true, message: "Required" };
