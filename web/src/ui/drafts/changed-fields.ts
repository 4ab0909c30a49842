import type { FormInstance, InputRef } from "antd";
import { isSame } from "./draft-storage.ts";

const SECRET_NAME = /password|secret|(^|_|api)(key|token)$/i;

export type FieldValues = Record<string, unknown>;

export interface ChangedField {
  name: string;
  value: unknown;
  /** The stored value that it was typed over. */
  base: unknown;
}

function isSecret(form: FormInstance, name: string): boolean {
  const input = (form.getFieldInstance(name) as Partial<InputRef> | undefined)?.input;
  return SECRET_NAME.test(name) || Boolean(input?.closest("[type=password], .ant-input-password"));
}

/** A draft holds only these, so that the other fields show what is stored now. */
export function changedFields(form: FormInstance, initial: FieldValues): ChangedField[] {
  return Object.entries(form.getFieldsValue(true) as FieldValues)
    .filter(([name, value]) => !isSame(value, initial[name]) && !isSecret(form, name))
    .map(([name, value]) => ({ name, value, base: initial[name] }));
}
