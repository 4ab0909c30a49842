import { useMemo, useSyncExternalStore } from "react";
import { z } from "zod";
import { isTransient } from "../request-error.ts";
import { createStore } from "../store.ts";
import { readStored, writeStored } from "../stored.ts";
import { registerDrafts } from "./registry.ts";

const DEBOUNCE_MS = 1000;
const RETRY_MS = 3000;

/** The item changed on the server after the user began to edit it. */
export class EditConflict extends Error {}

interface Draft<Item, Changes> {
  /** The server's item that the changes were typed over. */
  base: Item;
  changes: Changes;
  error: Error | null;
}

interface Options<Item, Changes> {
  /** Of their place in the tab's storage. */
  name: string;
  failure: string;
  /** Stores the changes, puts the stored item in the query cache, and returns it. */
  save: (base: Item, changes: Changes) => Promise<Item>;
  /** What the user can take away if the changes cannot be saved. */
  textOf: (changes: Changes) => string;
}

interface Drafts<Item, Changes> {
  edit: (item: Item, changes: Changes) => void;
  /** Saves the item's changes now, over `newBase` when one is given. */
  save: (id: string, newBase?: Item) => Promise<void>;
  discard: (id: string) => void;
  /** Lays the unsaved changes over the items. Call it beside the query that reads them. */
  useEdited: (items: Item[] | undefined) => Item[] | undefined;
  useError: (id: string) => Error | null;
}

/**
 * Edits that save themselves. They live outside both React and the query cache, so that no refetch, change
 * of screen or reload can lose a keystroke.
 */
export function createDrafts<Item extends { id: string }, Changes extends Partial<Item>>(
  options: Options<Item, Changes>,
): Drafts<Item, Changes> {
  const store = createStore<ReadonlyMap<string, Draft<Item, Changes>>>(new Map());
  const timers = new Map<string, number>();
  const queues = new Map<string, Promise<void>>();

  function put(id: string, draft: Draft<Item, Changes> | null): void {
    const drafts = new Map(store.get());
    if (draft) drafts.set(id, draft);
    else drafts.delete(id);
    store.set(drafts);
  }

  function saveLater(id: string, delay: number): void {
    window.clearTimeout(timers.get(id));
    timers.set(
      id,
      window.setTimeout(() => void save(id), delay),
    );
  }

  async function send(id: string, newBase?: Item): Promise<void> {
    const sent = store.get().get(id);
    if (!sent) return;
    try {
      const base = await options.save(newBase ?? sent.base, sent.changes);
      const latest = store.get().get(id);
      const typedSince = latest !== undefined && latest.changes !== sent.changes;
      put(id, typedSince ? { base, changes: latest.changes, error: null } : null);
    } catch (error) {
      const latest = store.get().get(id);
      if (!latest) return;
      put(id, { ...latest, error: error instanceof Error ? error : new Error(String(error)) });
      if (isTransient(error)) saveLater(id, RETRY_MS);
    }
  }

  // One request at a time for each item, so that an older edit never lands on a newer one.
  async function save(id: string, newBase?: Item): Promise<void> {
    window.clearTimeout(timers.get(id));
    timers.delete(id);
    const queue = (queues.get(id) ?? Promise.resolve()).then(() => send(id, newBase));
    queues.set(id, queue);
    await queue;
    if (queues.get(id) === queue) queues.delete(id);
  }

  registerDrafts({
    subscribe: store.subscribe,
    saveState() {
      const error = [...store.get().values()].find((draft) => draft.error)?.error;
      return {
        isSaving: store.get().size > 0,
        problem: error ? `${options.failure}: ${error.message}` : null,
      };
    },
    async flush() {
      await Promise.all([...store.get().keys()].map((id) => save(id)));
    },
    unsavedTexts: () => [...store.get().values()].map(({ changes }) => options.textOf(changes)),
    discardAll: () => store.set(new Map()),
    suspend(owner) {
      const unsaved = [...store.get().values()].map(({ base, changes }) => ({ base, changes }));
      writeStored(sessionStorage, `unsaved.${owner}.${options.name}`, unsaved);
    },
    resume(owner) {
      const name = `unsaved.${owner}.${options.name}`;
      const unsaved = readStored(sessionStorage, name, z.array(z.custom<Draft<Item, Changes>>())) ?? [];
      writeStored(sessionStorage, name, []);
      for (const draft of unsaved) {
        put(draft.base.id, { ...draft, error: null });
        saveLater(draft.base.id, 0);
      }
    },
  });

  return {
    edit(item, changes) {
      const draft = store.get().get(item.id) ?? { base: item, changes, error: null };
      put(item.id, { ...draft, changes: { ...draft.changes, ...changes } });
      saveLater(item.id, DEBOUNCE_MS);
    },
    save,
    discard: (id) => put(id, null),
    useEdited: function useEdited(items) {
      const drafts = useSyncExternalStore(store.subscribe, store.get);
      return useMemo(
        () =>
          items?.map((item) => (drafts.has(item.id) ? { ...item, ...drafts.get(item.id)?.changes } : item)),
        [items, drafts],
      );
    },
    useError: function useError(id) {
      return useSyncExternalStore(store.subscribe, () => store.get().get(id)?.error ?? null);
    },
  };
}
