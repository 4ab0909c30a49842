import { DeleteOutlined, PlusOutlined } from "@ant-design/icons";
import { stringifyJson } from "@domain/exact-json.ts";
import { LIMITS } from "@domain/limits.ts";
import { cleanText } from "@domain/text.ts";
import { DEFAULT_MAX_STEPS, toolSchema, type Tool } from "@domain/prompts/tool.ts";
import { Button, Form, Input, Typography, type FormRule } from "antd";
import type { ReactNode } from "react";
import { CodeEditor } from "@/ui/editors/code-editor.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import styles from "./dialogs.module.css";
import { parseObject } from "./json-object.ts";

interface ToolFields {
  name: string;
  description: string;
  parameters: string;
  result?: string;
}

interface Fields {
  tools: ToolFields[];
  maxSteps: number | null;
}

const NEW_TOOL: Tool = { name: "", parameters: '{"type":"object","properties":{},"required":[]}' };

function toFields({ name, description = "", parameters, result = "" }: Tool): ToolFields {
  return {
    name,
    description,
    result,
    parameters: parameters ? stringifyJson(parseObject(parameters), 2) : "",
  };
}

function toTool({ name, description, parameters, result = "" }: ToolFields): Tool {
  return {
    name,
    ...(description !== "" && { description: cleanText(description) }),
    ...(parameters.trim() !== "" && { parameters: stringifyJson(parseObject(parameters)) }),
    ...(result !== "" && { result: cleanText(result) }),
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
      <Form.Item name={[index, "result"]} label="Result (optional)">
        <Input.TextArea
          className="mono"
          autoSize={{ maxRows: 8 }}
          placeholder="What a call gets back. Each {variable} is filled from the sample."
        />
      </Form.Item>
    </div>
  );
}

interface Props {
  variantId: string;
  tools: Tool[];
  maxSteps: number | undefined;
  onApply: (tools: Tool[], maxSteps: number | undefined) => void;
  onClose: () => void;
}

export function ToolsDialog({ variantId, tools, maxSteps, onApply, onClose }: Props): ReactNode {
  return (
    <FormDialog<Fields>
      title="Tools"
      subject={variantId}
      submitLabel="Apply"
      width={720}
      initialValues={{ tools: tools.map(toFields), maxSteps: maxSteps ?? null }}
      onSubmit={(fields) =>
        onApply(
          fields.tools.map(toTool),
          fields.maxSteps && fields.maxSteps !== DEFAULT_MAX_STEPS ? fields.maxSteps : undefined,
        )
      }
      onClose={onClose}
    >
      <Typography.Paragraph type="secondary">
        Functions that the model may call. They are never run. A call gets its tool&apos;s result, and the
        model goes on until it answers. With no result, the call is the output, and is shown and judged as
        JSON.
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
      <Form.Item
        name="maxSteps"
        label="Max steps"
        extra="The most model calls for one answer."
        className={styles.steps}
      >
        <NumberInput
          min={1}
          max={LIMITS.conversationCalls}
          precision={0}
          placeholder={String(DEFAULT_MAX_STEPS)}
        />
      </Form.Item>
    </FormDialog>
  );
}
