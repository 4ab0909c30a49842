import { useState } from "react";
import type { FoundDraft } from "./draft-notice.tsx";
import { isSame, readDraft, useDraftKey, writeDraft } from "./draft-storage.ts";
import { useOnceSaved } from "./use-once-saved.ts";

interface Draft<Value> {
  typed: Value;
  /** The stored value that it was typed over. */
  base: Value;
}

interface State<Value> extends Pick<FoundDraft, "found"> {
  key: string;
  shown?: Draft<Value>;
  outdated?: Draft<Value>;
}

export interface TypedText<Value> extends FoundDraft {
  /** What is typed, or else what is stored. */
  value: Value;
  isTyped: boolean;
  set: (value: Value) => void;
  /** Forgets the draft as of this render, and keeps whatever has been typed since. */
  markSaved: () => void;
  /** Does the same if the mutation that `save` starts succeeds. */
  clearOnceSaved: (save: () => void) => void;
}

function open<Value>(key: string, stored: Value): State<Value> {
  const draft = readDraft(key) as Draft<Value> | undefined;
  if (!draft || isSame(draft.typed, stored)) return { key, found: null };
  return isSame(draft.base, stored)
    ? { key, found: "restored", shown: draft }
    : { key, found: "outdated", outdated: draft };
}

/**
 * Like `useState`, for typing that outlasts Escape, a reload and a sign-in. `name` must say which object it is about.
 * Clear it once it is saved or cancelled. Never give it a password or a key.
 */
export function useTypedText<Value = string>(name: string, stored: NoInfer<Value>): TypedText<Value> {
  const key = useDraftKey(name);
  const onceSaved = useOnceSaved();
  const [state, setState] = useState(() => open(key, stored));
  if (state.key !== key) setState(open(key, stored));

  function set(typed: Value): void {
    const shown = { typed, base: state.shown ? state.shown.base : stored };
    writeDraft(key, isSame(typed, stored) ? state.outdated : shown);
    setState((current) => ({ ...current, shown }));
  }

  function markSaved(): void {
    const sent = state.shown;
    if (!sent) return;
    // What was typed meanwhile now lies over the user's own save, which is no news.
    const rest = (draft?: Draft<Value>): Draft<Value> | undefined =>
      draft && !isSame(draft.typed, sent.typed) ? { typed: draft.typed, base: sent.typed } : undefined;
    writeDraft(key, rest(readDraft(key) as Draft<Value> | undefined));
    setState((current) => (current.key === key ? { key, found: null, shown: rest(current.shown) } : current));
  }

  const isOvertaken = state.shown && !isSame(state.shown.base, stored) && !isSame(state.shown.typed, stored);
  return {
    value: state.shown ? state.shown.typed : stored,
    found: isOvertaken ? "overtaken" : state.found,
    isTyped: state.shown !== undefined,
    set,
    markSaved,
    clearOnceSaved: (save) => void onceSaved(save, markSaved),
    restore() {
      if (!state.outdated) return;
      set(state.outdated.typed);
      setState((current) => ({ ...current, found: "restored", outdated: undefined }));
    },
    clear() {
      writeDraft(key, undefined);
      setState({ key, found: null });
    },
  };
}
