import type { ReactNode } from "react";
import styles from "./states.module.css";

interface Props {
  icon: ReactNode;
  title: string;
  hint?: ReactNode;
  role?: "alert";
  /** What the user can do next. */
  children?: ReactNode;
}

export function EmptyState({ icon, title, hint, role, children }: Props): ReactNode {
  return (
    <div className={styles.centered} role={role}>
      <span className={styles.icon} aria-hidden>
        {icon}
      </span>
      <h2 className={styles.title}>{title}</h2>
      {hint && <p className={styles.hint}>{hint}</p>}
      {children && <div className={styles.actions}>{children}</div>}
    </div>
  );
}
