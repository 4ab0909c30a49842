import type { ReactNode } from "react";
import { useSaveState } from "@/data/drafts/registry.ts";
import styles from "./header.module.css";

export function SaveIndicator(): ReactNode {
  const { isSaving, problem } = useSaveState();
  const progress = isSaving ? "Saving…" : "All changes saved";
  return <span className={styles.saveIndicator}>{problem === null ? progress : "Not saved"}</span>;
}
