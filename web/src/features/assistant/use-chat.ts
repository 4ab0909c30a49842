import type { ChatTurn } from "@contract/assistant/assistant.ts";
import { useState } from "react";

export type ShownTurn = ChatTurn & { failed?: boolean };

export interface Chat {
  turns: ShownTurn[];
  /** Logs the wish and then the assistant's note or the failure. Answers whether it went well. */
  exchange: (
    wish: string,
    ask: (earlier: ChatTurn[]) => Promise<{ note: string }>,
    failure: string,
  ) => Promise<boolean>;
}

const REMEMBERED_TURNS = 40;

interface Conversation {
  turns: ShownTurn[];
  answered: ChatTurn[];
}

const NEW_CONVERSATION: Conversation = { turns: [], answered: [] };

/** Each subject has its own conversation. A failed exchange stays on screen, but the model is not told of it. */
export function useChat(subject = ""): Chat {
  const [conversations, setConversations] = useState<Partial<Record<string, Conversation>>>({});
  const { turns, answered } = conversations[subject] ?? NEW_CONVERSATION;

  function log(shown: ShownTurn[], told: ChatTurn[] = []): void {
    const conversation = { turns: [...turns, ...shown], answered: [...answered, ...told] };
    setConversations((all) => ({ ...all, [subject]: conversation }));
  }

  const exchange: Chat["exchange"] = async (wish, ask, failure) => {
    const asked: ChatTurn[] = wish.trim() === "" ? [] : [{ role: "user", content: wish }];
    log(asked);
    try {
      const { note } = await ask(answered.slice(-REMEMBERED_TURNS));
      const pair: ChatTurn[] = [...asked, { role: "assistant", content: note.trim() || "Done." }];
      log(pair, pair);
      return true;
    } catch (error) {
      const cause = error instanceof Error ? error.message : "";
      log([...asked, { role: "assistant", content: `${failure}\n${cause}`, failed: true }]);
      return false;
    }
  };
  return { turns, exchange };
}
