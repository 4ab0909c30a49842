import { Collapse } from "antd";
import type { ReactNode } from "react";

const PANELS = [
  {
    key: "writing",
    label: "How to write a schema",
    children: (
      <ul>
        <li>
          The root is <code>"type": "object"</code>, with each field under <code>properties</code>.
        </li>
        <li>
          The model reads each <code>description</code>, and <code>enum</code> limits a field to fixed values.
        </li>
        <li>Fields are written in order, so put the reasoning before the answer.</li>
      </ul>
    ),
  },
  {
    key: "strict",
    label: "When strict mode applies",
    children: (
      <ul>
        <li>
          Every object has <code>"additionalProperties": false</code> and lists all its fields under{" "}
          <code>required</code>.
        </li>
        <li>
          An optional field is one that may be null: <code>"type": ["string", "null"]</code>.
        </li>
        <li>
          Alternatives use <code>anyOf</code> below the root, never <code>oneOf</code>, <code>allOf</code> or{" "}
          <code>if</code>.
        </li>
      </ul>
    ),
  },
];

export function SchemaHelp(): ReactNode {
  return <Collapse ghost size="small" items={PANELS} />;
}
