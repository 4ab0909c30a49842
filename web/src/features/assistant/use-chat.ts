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

/** A failed exchange stays on screen, but the model is not told of it. */
export function useChat(): Chat {
  const [turns, setTurns] = useState<ShownTurn[]>([]);
  const [answered, setAnswered] = useState<ChatTurn[]>([]);

  const exchange: Chat["exchange"] = async (wish, ask, failure) => {
    const asked: ChatTurn[] = wish.trim() === "" ? [] : [{ role: "user", content: wish }];
    setTurns([...turns, ...asked]);
    try {
      const { note } = await ask(answered.slice(-REMEMBERED_TURNS));
      const pair: ChatTurn[] = [...asked, { role: "assistant", content: note.trim() || "Done." }];
      setTurns([...turns, ...pair]);
      setAnswered([...answered, ...pair]);
      return true;
    } catch (error) {
      const cause = error instanceof Error ? error.message : "";
      setTurns([...turns, ...asked, { role: "assistant", content: `${failure}\n${cause}`, failed: true }]);
      return false;
    }
  };
  return { turns, exchange };
}
