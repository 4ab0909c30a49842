import { createStore } from "../store.ts";

/** The id of the team that this tab works in. Undefined is the personal workspace, which needs no naming. */
export const chosenWorkspace = createStore<string | undefined>(undefined);

let storageKey = "";

/** A tab keeps its own workspace through a reload, and a new tab opens where the user last was. */
export function recallWorkspace(userId: string | undefined): void {
  const key = `assay.workspace.${userId ?? ""}`;
  if (key === storageKey) return;
  storageKey = key;
  const id = sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "";
  chooseWorkspace(userId && id ? id : undefined);
}

export function chooseWorkspace(id: string | undefined): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(storageKey, id ?? "");
  chosenWorkspace.set(id);
}
