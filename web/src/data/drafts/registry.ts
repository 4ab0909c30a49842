import { useSyncExternalStore } from "react";
import { createStore } from "../store.ts";

interface SaveState {
  isSaving: boolean;
  /** Why some edit is not saved, as a sentence. */
  problem: string | null;
}

interface DraftSource {
  subscribe: (listener: () => void) => void;
  saveState: () => SaveState;
  flush: () => Promise<void>;
  unsavedTexts: () => string[];
  discardAll: () => void;
  /** Takes up what this user had not saved when the page was last left. */
  resume: (owner: string) => void;
  /** Keeps what is not saved for the next page in this tab. */
  suspend: (owner: string) => void;
}

const sources: DraftSource[] = [];
let owner: string | undefined;
const overall = createStore<SaveState>({ isSaving: false, problem: null });

function updateOverall(): void {
  const states = sources.map(({ saveState }) => saveState());
  const isSaving = states.some((state) => state.isSaving);
  const problem = states.find((state) => state.problem !== null)?.problem ?? null;
  const known = overall.get();
  if (known.isSaving !== isSaving || known.problem !== problem) overall.set({ isSaving, problem });
}

export function registerDrafts(source: DraftSource): void {
  sources.push(source);
  source.subscribe(updateOverall);
  if (owner) source.resume(owner);
}

/** Unsaved text survives an expired session, but only for the person who typed it. */
export function handDraftsTo(userId: string): void {
  if (userId === owner) return;
  discardDrafts();
  owner = userId;
  for (const { resume } of sources) resume(userId);
}

/** Saves every waiting edit now, and answers why not if one could not be saved. */
export async function flushDrafts(): Promise<string | null> {
  await Promise.all(sources.map(({ flush }) => flush()));
  return overall.get().problem;
}

export async function saveDraftsOrThrow(): Promise<void> {
  const problem = await flushDrafts();
  if (problem !== null) throw new Error(problem);
}

export function unsavedText(): string {
  return sources.flatMap(({ unsavedTexts }) => unsavedTexts()).join("\n\n");
}

export function discardDrafts(): void {
  for (const { discardAll } of sources) discardAll();
}

export function useSaveState(): SaveState {
  return useSyncExternalStore(overall.subscribe, overall.get);
}

// Not in a component: the drafts outlive every screen, even after the session has expired.
window.addEventListener("beforeunload", (event) => {
  if (!overall.get().isSaving) return;
  void flushDrafts();
  event.preventDefault();
});
window.addEventListener("pagehide", () => {
  if (owner) for (const { suspend } of sources) suspend(owner);
});
