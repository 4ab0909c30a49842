import type { ChatTurn, PromptReply } from "@contract/assistant/assistant.ts";
import { hasText, variantTitle } from "@domain/prompts/prompt.ts";
import { Select } from "antd";
import { useState, type ReactNode } from "react";
import { useGeneratePrompt } from "@/data/assistant/mutations.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { AdoptButtons } from "./adopt-buttons.tsx";
import styles from "./assistant.module.css";
import { ChatDrawer } from "./chat-drawer.tsx";
import { PromptResult } from "./prompt-result.tsx";
import { useChat } from "./use-chat.ts";

const FIRST = {
  label: "Description",
  placeholder: "Describe the prompt, or what to change in it",
  submit: "Generate",
  failure: "Failed to generate prompt",
};
const LATER = {
  label: "Refinement",
  placeholder: "Ask for a change, such as “make it shorter”",
  submit: "Refine",
  failure: "Sorry, I had trouble refining that prompt. Please try again.",
};

interface Draft extends PromptReply {
  /** The variant's text when the conversation began. */
  source: string;
}

function textOf({ messages }: Variant): string {
  return JSON.stringify(messages.map(({ role, content }) => [role, content]));
}

export interface PromptDrawerProps {
  variants: Variant[];
  /** Whether a variant can be added. */
  hasRoom: boolean;
}

export function PromptDrawer({
  variants,
  hasRoom,
  first,
  onClose,
}: PromptDrawerProps & { first: Variant; onClose: () => void }): ReactNode {
  const [baseId, setBaseId] = useState(first.id);
  const base = variants.find(({ id }) => id === baseId) ?? first;
  const chat = useChat<Draft>(`prompt.${base.id}`);
  const { draft } = chat;
  const [problem, setProblem] = useState<string | null>(null);
  const generate = useGeneratePrompt(base.task_id);
  const stage = draft ? LATER : FIRST;
  const name = variantTitle(base.position);

  async function send(hint: string): Promise<boolean> {
    const lacksWish = hint.trim() === "" && (draft !== undefined || !hasText(base));
    setProblem(lacksWish ? "Describe the prompt you want to generate" : null);
    if (lacksWish) return false;
    async function ask(earlier: ChatTurn[]): Promise<{ note: string; draft: Draft }> {
      const messages = draft?.prompt_variant.messages ?? base.messages;
      const reply = await generate.mutateAsync({ hint, messages, chat: earlier });
      return { note: reply.note, draft: { ...reply, source: draft?.source ?? textOf(base) } };
    }
    return chat.exchange(hint, ask, stage.failure);
  }

  const options = variants.length > 1 && (
    <Select
      aria-label="Prompt to work on"
      value={base.id}
      disabled={generate.isPending}
      onChange={setBaseId}
      options={variants.map(({ id, position }) => ({ value: id, label: variantTitle(position) }))}
    />
  );
  const actions = draft && (
    <AdoptButtons
      taskId={base.task_id}
      messages={draft.prompt_variant.messages}
      target={base}
      settings={base}
      noRoom={!hasRoom && "The playground holds four variants. Replace one, or remove one first."}
      disabled={generate.isPending}
      isTargetEdited={draft.source !== textOf(base)}
      onAdopted={() => {
        chat.kept.clear();
        onClose();
      }}
    />
  );

  return (
    <ChatDrawer
      title="Generate with AI"
      field={stage}
      turns={chat.turns}
      busy={generate.isPending && "Writing the prompt..."}
      onSend={send}
      {...{ problem, options, actions, onClose }}
    >
      <DraftNotice draft={chat.kept} gap={0} />
      {draft && (
        <PromptResult
          title="Generated prompt"
          messages={draft.prompt_variant.messages}
          original={base.messages}
          firstView="Prompt"
          simulated={draft.simulated}
        />
      )}
      {chat.turns.length === 0 && !generate.isPending && (
        <p className={styles.quiet}>
          {hasText(base)
            ? `Say what to change in ${name}, or leave the field empty to get a different approach to the same job. Its variables are kept.`
            : "Say what the prompt should do, and for whom. Write {name} for each value that samples should fill in."}{" "}
          Nothing changes until you accept the result.
        </p>
      )}
    </ChatDrawer>
  );
}
