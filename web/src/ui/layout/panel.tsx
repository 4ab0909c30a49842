import type { ReactNode } from "react";
import styles from "./panel.module.css";

interface Props {
  toolbar: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** Fills its parent: a toolbar and a footer that stay put, around content that scrolls. */
export function Panel({ toolbar, actions, footer, children }: Props): ReactNode {
  return (
    <div className={styles.panel}>
      <div className={styles.toolbar}>
        {toolbar}
        <div className={styles.actions}>{actions}</div>
      </div>
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.footer}>{footer}</div>}
    </div>
  );
}
