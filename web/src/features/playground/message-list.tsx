import { CloseOutlined } from "@ant-design/icons";
import { ROLES, type Message, type Role } from "@domain/prompts/prompt.ts";
import type { Tool } from "@domain/prompts/tool.ts";
import { Select } from "antd";
import type { ReactNode } from "react";
import type { EditorMessage } from "@/data/tasks/variants/variant.ts";
import { CodeEditor } from "@/ui/editors/code-editor.tsx";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useRemoveWithUndo } from "@/ui/controls/use-remove-with-undo.ts";
import { callsIn, ToolCalls } from "./tool-calls.tsx";
import styles from "./variants.module.css";

const PLACEHOLDERS: Record<Role, string> = {
  system: "How should the model behave?",
  user: "Write a prompt. Each {variable} is filled from the dataset.",
  assistant: "An earlier reply of the model",
  tool: "What the tool returned",
  history: "{chat}: a column that holds a list of messages",
  turns: "{questions}: a column that lists what the user says, turn by turn",
};
const MEANINGS: Partial<Record<Role, string>> = {
  history: "a sample's earlier messages",
  turns: "a scripted user",
};
const ROLE_OPTIONS = ROLES.map((role) => ({ value: role, label: role }));

function roleOption({ data: { value } }: { data: { value?: unknown } }): ReactNode {
  const meaning = MEANINGS[value as Role];
  return meaning ? `${String(value)}: ${meaning}` : String(value);
}

/** Calls and answers belong to their roles. A new tool message answers the first call that is still open. */
function withRole({ id, content }: EditorMessage, role: Role, earlier: Message[]): EditorMessage {
  const open = callsIn(earlier).find((call) => !earlier.some(({ toolCallId }) => toolCallId === call.id));
  return { id, role, content, ...(role === "tool" && open && { toolCallId: open.id }) };
}

interface Props {
  messages: EditorMessage[];
  tools: Tool[];
  /** Of the selected dataset, if there is one. */
  columns: string[] | undefined;
  /** The message that takes the focus when it appears. */
  focusId: string | undefined;
  onChange: (messages: EditorMessage[]) => void;
  onBlur: () => void;
}

export function MessageList({ messages, tools, columns, focusId, onChange, onBlur }: Props): ReactNode {
  const remove = useRemoveWithUndo(messages, onChange);
  return messages.map((message, index) => {
    const earlier = messages.slice(0, index);
    const replace = (next: EditorMessage): void => onChange(messages.with(index, next));
    return (
      <div key={message.id} className={styles.message}>
        <Select<Role>
          aria-label={`Role of message ${index + 1}`}
          size="small"
          variant="filled"
          className={styles.role}
          popupMatchSelectWidth={false}
          options={ROLE_OPTIONS}
          optionRender={roleOption}
          value={message.role}
          onChange={(role) => replace(withRole(message, role, earlier))}
        />
        <CodeEditor
          aria-label={`Message ${index + 1}`}
          language="prompt"
          className={styles.text}
          autoFocus={message.id === focusId}
          placeholder={PLACEHOLDERS[message.role]}
          columns={columns}
          value={message.content}
          onChange={(content) => replace({ ...message, content })}
          onBlur={onBlur}
        />
        {messages.length > 1 && (
          <IconButton
            label={`Remove message ${index + 1}`}
            className={styles.removeMessage}
            icon={<CloseOutlined />}
            onClick={() => remove(index, `Message ${index + 1} removed.`)}
          />
        )}
        {message.role === "assistant" && (
          <ToolCalls
            messageId={message.id}
            calls={message.toolCalls ?? []}
            messages={messages}
            tools={tools}
            onChange={(calls) => replace({ ...message, toolCalls: calls.length > 0 ? calls : undefined })}
          />
        )}
        {message.role === "tool" && (
          <Select<string>
            aria-label={`Call that message ${index + 1} answers`}
            size="small"
            className={styles.messageExtra}
            placeholder="Choose the call that this answers"
            notFoundContent="No assistant message above has a tool call"
            status={callsIn(earlier).some(({ id }) => id === message.toolCallId) ? "" : "warning"}
            options={callsIn(earlier).map(({ id, name }) => ({
              value: id,
              label: `Answers ${name} (${id})`,
            }))}
            value={message.toolCallId}
            onChange={(toolCallId) => replace({ ...message, toolCallId })}
          />
        )}
      </div>
    );
  });
}
