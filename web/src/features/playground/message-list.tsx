import { CloseOutlined } from "@ant-design/icons";
import { ROLES, type Role } from "@domain/prompt.ts";
import { Select } from "antd";
import type { ReactNode } from "react";
import type { EditorMessage } from "@/data/variants/variant.ts";
import { IconButton } from "@/ui/icon-button.tsx";
import { PlainEditor } from "@/ui/plain-editor.tsx";
import styles from "./variants.module.css";

const PLACEHOLDERS: Record<Role, string> = {
  system: "How should the model behave?",
  user: "Write a prompt. Each {variable} is filled from the dataset.",
  assistant: "An earlier reply of the model",
  tool: "What the tool returned",
};
const ROLE_OPTIONS = ROLES.map((role) => ({ value: role, label: role }));

interface Props {
  messages: EditorMessage[];
  /** The message that takes the focus when it appears. */
  focusId: string | undefined;
  onChange: (messages: EditorMessage[]) => void;
}

export function MessageList({ messages, focusId, onChange }: Props): ReactNode {
  return messages.map((message, index) => (
    <div key={message.id} className={styles.message}>
      <Select<Role>
        aria-label={`Role of message ${index + 1}`}
        size="small"
        variant="filled"
        className={styles.role}
        popupMatchSelectWidth={false}
        options={ROLE_OPTIONS}
        value={message.role}
        onChange={(role) => onChange(messages.with(index, { ...message, role }))}
      />
      <PlainEditor
        aria-label={`Message ${index + 1}`}
        autoFocus={message.id === focusId}
        placeholder={PLACEHOLDERS[message.role]}
        value={message.content}
        onChange={(content) => onChange(messages.with(index, { ...message, content }))}
      />
      {messages.length > 1 && (
        <IconButton
          label={`Remove message ${index + 1}`}
          className={styles.removeMessage}
          icon={<CloseOutlined />}
          onClick={() => onChange(messages.toSpliced(index, 1))}
        />
      )}
    </div>
  ));
}
