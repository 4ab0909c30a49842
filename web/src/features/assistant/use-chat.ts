import type { ChatTurn } from "@contract/assistant/assistant.ts";
import type { FoundDraft } from "@/ui/drafts/draft-notice.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";

export type ShownTurn = ChatTurn & { failed?: boolean };

export interface Chat<Draft> {
  turns: ShownTurn[];
  /** What the assistant has written so far. */
  draft: Draft | undefined;
  setDraft: (draft: Draft) => void;
  /** Logs the wish and then the assistant's note or the failure. Answers whether it went well. */
  exchange: (
    wish: string,
    ask: (earlier: ChatTurn[]) => Promise<{ note: string; draft: Draft }>,
    failure: string,
  ) => Promise<boolean>;
  /** Clear it once the draft is accepted. */
  kept: FoundDraft;
}

const REMEMBERED_TURNS = 40;

interface Conversation<Draft> {
  turns: ShownTurn[];
  answered: ChatTurn[];
  draft?: Draft;
}

const NEW_CONVERSATION = { turns: [], answered: [] };

/**
 * Each subject has its own conversation, which was paid for and so outlasts its drawer and a reload.
 * A failed exchange stays on screen, but the model is not told of it.
 */
export function useChat<Draft>(subject: string): Chat<Draft> {
  const kept = useTypedText<Conversation<Draft>>(`chat.${subject}`, NEW_CONVERSATION);
  const { turns, answered, draft } = kept.value;

  const exchange: Chat<Draft>["exchange"] = async (wish, ask, failure) => {
    const asked: ChatTurn[] = wish.trim() === "" ? [] : [{ role: "user", content: wish }];
    kept.set({ ...kept.value, turns: [...turns, ...asked] });
    try {
      const reply = await ask(answered.slice(-REMEMBERED_TURNS));
      const pair: ChatTurn[] = [...asked, { role: "assistant", content: reply.note.trim() || "Done." }];
      kept.set({ turns: [...turns, ...pair], answered: [...answered, ...pair], draft: reply.draft });
      return true;
    } catch (error) {
      const content = `${failure}\n${error instanceof Error ? error.message : ""}`;
      kept.set({ ...kept.value, turns: [...turns, ...asked, { role: "assistant", content, failed: true }] });
      return false;
    }
  };
  return { turns, draft, setDraft: (changed) => kept.set({ ...kept.value, draft: changed }), exchange, kept };
}
