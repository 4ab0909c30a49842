import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { stringifyJson } from "@domain/exact-json.ts";
import { LIMITS } from "@domain/limits.ts";
import { cleanText } from "@domain/text.ts";
import { toolSchema, type Tool } from "@domain/prompts/tool.ts";
import { Button, Form, Input, Typography, type FormRule } from "antd";
import type { ReactNode } from "react";
import { CodeEditor } from "@/ui/editors/code-editor.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import styles from "./dialogs.module.css";
import { parseObject } from "./json-object.ts";

interface ToolFields {
  name: string;
  description: string;
  parameters: string;
}

const NEW_TOOL: Tool = { name: "", parameters: '{"type":"object","properties":{},"required":[]}' };

function toFields({ name, description = "", parameters }: Tool): ToolFields {
  return { name, description, parameters: parameters ? stringifyJson(parseObject(parameters), 2) : "" };
}

function toTool({ name, description, parameters }: ToolFields): Tool {
  return {
    name,
    ...(description !== "" && { description: cleanText(description) }),
    ...(parameters.trim() !== "" && { parameters: stringifyJson(parseObject(parameters)) }),
  };
}

export const TOOL_NAME_RULE: FormRule = {
  validator(_rule, name: string | undefined) {
    const problem = toolSchema.shape.name.safeParse(name ?? "").error?.issues[0]?.message;
    return problem ? Promise.reject(new Error(problem)) : Promise.resolve();
  },
};

const UNIQUE_NAME_RULE: FormRule = (form) => ({
  validator(_rule, name: string) {
    const namesakes = (form.getFieldValue("tools") as ToolFields[]).filter((tool) => tool.name === name);
    return namesakes.length > 1 ? Promise.reject(new Error("Another tool has this name")) : Promise.resolve();
  },
});

const PARAMETERS_RULE: FormRule = {
  async validator(_rule, text: string) {
    const schema = await Promise.resolve(text).then(parseObject);
    if (text.trim() !== "" && schema.type !== "object") {
      throw new Error('The parameters need "type": "object" at their root');
    }
    // The validator is too heavy to load with the playground.
    const problem = (await import("@domain/prompts/schema-problem.ts")).schemaProblem(schema);
    if (problem) throw new Error(problem);
  },
};

function ToolEditor({ index, onRemove }: { index: number; onRemove: () => void }): ReactNode {
  const title = `Tool ${index + 1}`;
  return (
    <div role="group" aria-label={title} className={styles.tool}>
      <Form.Item name={[index, "name"]} label="Name" validateFirst rules={[TOOL_NAME_RULE, UNIQUE_NAME_RULE]}>
        <Input className="mono" placeholder="get_weather" autoComplete="off" />
      </Form.Item>
      <Form.Item name={[index, "description"]} label="Description">
        <Input.TextArea autoSize placeholder="When the model should call it" />
      </Form.Item>
      <IconButton label={`Remove tool ${index + 1}`} icon={<DeleteOutlined />} onClick={onRemove} />
      <Form.Item name={[index, "parameters"]} label="Parameters (JSON Schema)" rules={[PARAMETERS_RULE]}>
        <CodeEditor bordered aria-label="Parameters (JSON Schema)" language="json" className={styles.json} />
      </Form.Item>
    </div>
  );
}

interface Props {
  variantId: string;
  tools: Tool[];
  onApply: (tools: Tool[]) => void;
  onClose: () => void;
}

export function ToolsDialog({ variantId, tools, onApply, onClose }: Props): ReactNode {
  return (
    <FormDialog<{ tools: ToolFields[] }>
      title="Tools"
      subject={variantId}
      submitLabel="Apply"
      width={720}
      initialValues={{ tools: tools.map(toFields) }}
      onSubmit={(fields) => onApply(fields.tools.map(toTool))}
      onClose={onClose}
    >
      <Typography.Paragraph type="secondary">
        Functions that the model may call. They are never run: a call is shown and judged as JSON.
      </Typography.Paragraph>
      <Form.List name="tools">
        {(fields, { add, remove }) => (
          <>
            {fields.map(({ key, name }) => (
              <ToolEditor key={key} index={name} onRemove={() => remove(name)} />
            ))}
            <Button
              block
              type="dashed"
              icon={<PlusOutlined aria-hidden />}
              disabled={fields.length >= LIMITS.promptTools}
              onClick={() => add(toFields(NEW_TOOL))}
            >
              Add Tool
            </Button>
          </>
        )}
      </Form.List>
    </FormDialog>
  );
}
