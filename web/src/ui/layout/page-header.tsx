import { createContext, use, type ReactNode } from "react";
import { createPortal } from "react-dom";
import styles from "./page-header.module.css";
import { usePageTitle } from "./use-page-title.ts";

/** The part of the top bar that belongs to the current page. */
export const TopBarSlot = createContext<HTMLElement | null>(null);

interface Props {
  title: string;
  /** Shown in place of the plain title. */
  heading?: ReactNode;
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, heading, children }: Props): ReactNode {
  const slot = use(TopBarSlot);
  usePageTitle(title);
  if (!slot) return null;

  return createPortal(
    <div className={styles.header}>
      <h1 className={heading ? "visually-hidden" : styles.title}>{title}</h1>
      {heading}
      <div className={styles.actions}>{children}</div>
    </div>,
    slot,
  );
}
