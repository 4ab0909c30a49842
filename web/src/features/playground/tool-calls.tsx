import { CloseOutlined, PlusOutlined } from "@ant-design/icons";
import type { Message } from "@domain/prompts/prompt.ts";
import type { Tool } from "@domain/prompts/tool.ts";
import { AutoComplete, Button, Form } from "antd";
import { useState, type ReactNode } from "react";
import { CodeEditor } from "@/ui/editors/code-editor.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useRemoveWithUndo } from "@/ui/controls/use-remove-with-undo.ts";
import dialogs from "./dialogs/dialogs.module.css";
import { JSON_OBJECT_RULE } from "./dialogs/json-object.ts";
import { TOOL_NAME_RULE } from "./dialogs/tools-dialog.tsx";
import styles from "./variants.module.css";

type ToolCall = NonNullable<Message["toolCalls"]>[number];

export function callsIn(messages: Message[]): ToolCall[] {
  return messages.flatMap(({ toolCalls }) => toolCalls ?? []);
}

function freeCallId(messages: Message[]): string {
  const taken = new Set(callsIn(messages).map(({ id }) => id));
  let number = 1;
  while (taken.has(`call_${number}`)) number += 1;
  return `call_${number}`;
}

interface Props {
  messageId: string;
  calls: ToolCall[];
  /** The whole prompt, in which a call's id must be unique. */
  messages: Message[];
  tools: Tool[];
  onChange: (calls: ToolCall[]) => void;
}

/** The calls that an assistant message makes. */
export function ToolCalls({ messageId, calls, messages, tools, onChange }: Props): ReactNode {
  const [edited, setEdited] = useState<ToolCall>();
  const remove = useRemoveWithUndo(calls, onChange);

  function apply(call: ToolCall): void {
    const index = calls.findIndex(({ id }) => id === call.id);
    onChange(index < 0 ? [...calls, call] : calls.with(index, call));
    setEdited(undefined);
  }

  return (
    <div className={styles.messageExtra}>
      {calls.map((call, index) => (
        <div key={index} className={styles.toolCall}>
          <button type="button" className="mono" title={`Edit ${call.id}`} onClick={() => setEdited(call)}>
            {call.name}({call.arguments})
          </button>
          <IconButton
            label={`Remove ${call.id}`}
            icon={<CloseOutlined />}
            onClick={() => remove(index, `Tool call ${call.id} removed.`)}
          />
        </div>
      ))}
      <Button
        type="link"
        size="small"
        icon={<PlusOutlined aria-hidden />}
        onClick={() => setEdited({ id: freeCallId(messages), name: tools[0]?.name ?? "", arguments: "{}" })}
      >
        Add tool call
      </Button>
      {edited && (
        <FormDialog<Omit<ToolCall, "id">>
          title={`Tool call ${edited.id}`}
          subject={messageId}
          submitLabel="Apply"
          initialValues={edited}
          onSubmit={(call) =>
            apply({ id: edited.id, name: call.name, arguments: call.arguments.trim() || "{}" })
          }
          onClose={() => setEdited(undefined)}
        >
          <Form.Item name="name" label="Tool" rules={[TOOL_NAME_RULE]}>
            <AutoComplete options={tools.map(({ name }) => ({ value: name }))} />
          </Form.Item>
          <Form.Item name="arguments" label="Arguments" rules={[JSON_OBJECT_RULE]}>
            <CodeEditor bordered aria-label="Arguments" language="json" className={dialogs.json} />
          </Form.Item>
        </FormDialog>
      )}
    </div>
  );
}
