import { cleanText } from "@domain/text.ts";
import { Button, Drawer, Flex, Input, Spin, Typography } from "antd";
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { useLocation } from "react-router-dom";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import styles from "./assistant.module.css";
import type { ShownTurn } from "./use-chat.ts";

interface Props {
  title: string;
  /** The field's label and hint, and its button's text. */
  field: { label: string; placeholder: string; submit: string };
  turns: ShownTurn[];
  /** Says what the assistant is doing, while it is. */
  busy: string | false;
  problem?: string | null;
  /** The field is emptied when it answers true. */
  onSend: (wish: string) => Promise<boolean>;
  /** Beside the field's button. */
  options?: ReactNode;
  /** What can be done with the result. */
  actions: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

function ChatLog({ turns, busy }: Pick<Props, "turns" | "busy">): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [turns, busy]);

  return (
    <div ref={log} role="log" aria-label="Conversation" className={styles.chat}>
      {turns.map(({ role, content, failed }, index) => (
        <p key={index} className={styles.turn} data-role={role} data-failed={failed}>
          <span className="visually-hidden">{role === "user" ? "You: " : "Assistant: "}</span>
          {content}
        </p>
      ))}
      {busy && (
        <div className={styles.turn}>
          <Spin size="small" /> {busy}
        </div>
      )}
    </div>
  );
}

/** The conversation above its latest result, and the field below both. */
export function ChatDrawer({
  title,
  field,
  turns,
  busy,
  problem,
  onSend,
  options,
  actions,
  onClose,
  children,
}: Props): ReactNode {
  const typed = useTypedText(`assistant.${useLocation().pathname}.${title}`, "");
  const wish = typed.value;
  const hasConversation = turns.length > 0 || Boolean(busy);
  useReturnFocus();

  async function send(): Promise<void> {
    if (!busy && (await onSend(wish))) typed.clear();
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    // Ctrl+Enter would also run the playground behind.
    event.stopPropagation();
    void send();
  }

  const footer = (
    <Flex vertical gap={8}>
      <Input.TextArea
        autoFocus
        aria-label={field.label}
        placeholder={field.placeholder}
        autoSize={{ minRows: 3, maxRows: 8 }}
        status={problem ? "error" : undefined}
        readOnly={Boolean(busy)}
        value={wish}
        onChange={(event) => typed.set(cleanText(event.target.value))}
        onKeyDown={sendOnEnter}
      />
      {problem && (
        <Typography.Text type="danger" role="alert">
          {problem}
        </Typography.Text>
      )}
      <Flex gap={8} align="center" wrap>
        <Button type={actions ? "default" : "primary"} loading={Boolean(busy)} onClick={() => void send()}>
          {field.submit}
        </Button>
        {options}
        <Flex gap={8} className={styles.end}>
          {actions}
        </Flex>
      </Flex>
    </Flex>
  );

  return (
    <Drawer
      open
      title={title}
      size={700}
      keyboard={!hasConversation}
      mask={{ closable: !hasConversation }}
      footer={footer}
      onClose={onClose}
    >
      <div className={styles.stack}>
        <ChatLog turns={turns} busy={busy} />
        {children}
      </div>
    </Drawer>
  );
}
