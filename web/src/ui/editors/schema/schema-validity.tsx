import { strictModeProblem } from "@domain/prompts/response-schema.ts";
import { vetResponseSchema } from "@domain/prompts/schema-problem.ts";
import { Alert, type AlertProps } from "antd";
import type { ReactNode } from "react";

const TURNED_OFF = "If you save now, your text is kept but replies are plain text.";

function assess(text: string): Pick<AlertProps, "type" | "title"> & { detail?: string } {
  if (text.trim() === "") return { type: "info", title: "No schema yet.", detail: "Replies are plain text." };
  const read = vetResponseSchema(text);
  if (!read.ok) return { type: "error", title: "Invalid schema.", detail: `${read.problem}\n${TURNED_OFF}` };
  const loose = strictModeProblem(read.schema);
  if (loose === undefined) return { type: "success", title: "Valid schema." };
  return {
    type: "warning",
    title: "Valid schema, but strict mode will not apply.",
    detail: `${loose} The model is asked to follow the schema, but is not held to it.`,
  };
}

export function SchemaValidity({ text }: { text: string }): ReactNode {
  const { type, title, detail } = assess(text);
  return (
    <Alert
      showIcon
      role="status"
      type={type}
      title={
        <span style={{ whiteSpace: "pre-line" }}>
          <strong>{title}</strong> {detail}
        </span>
      }
    />
  );
}
