import { hashKey } from "@tanstack/react-query";
import { createContext, useContext } from "react";

/** JSON has no NaN, which stands for a refused number and must not come back as an empty field. */
const NOT_A_NUMBER = "\0NaN";

/** The id of the signed-in user, so that nobody is shown what another typed. */
export const DraftOwner = createContext("");

export function useDraftKey(name: string): string {
  return `assay.typed.${useContext(DraftOwner)}.${name}`;
}

export function readDraft(key: string): unknown {
  try {
    const text = sessionStorage.getItem(key);
    if (text === null) return undefined;
    return JSON.parse(text, (_name, value: unknown) => (value === NOT_A_NUMBER ? NaN : value));
  } catch {
    return undefined;
  }
}

/** Drafts stay in their tab, where they outlast a reload and a sign-in. Undefined forgets one. */
export function writeDraft(key: string, draft: unknown): void {
  try {
    // First, so that a draft that no longer fits does not leave an older one behind.
    sessionStorage.removeItem(key);
    if (draft === undefined) return;
    const text = JSON.stringify(draft, (_name, value: unknown) =>
      Number.isNaN(value) ? NOT_A_NUMBER : value,
    );
    sessionStorage.setItem(key, text);
  } catch {
    // A full storage costs only the copy. The field still holds the text.
  }
}

export function useForgetDraft(name: string): () => void {
  const key = useDraftKey(name);
  return () => writeDraft(key, undefined);
}

/** The kinds of nothing are alike, since a field that was typed in and emptied has not changed. */
export function isSame(one: unknown, other: unknown): boolean {
  return Number.isNaN(one) === Number.isNaN(other) && hashKey([one ?? ""]) === hashKey([other ?? ""]);
}
