import type { ReactNode } from "react";
import { SimulatedTag } from "@/ui/figures/simulated-tag.tsx";
import styles from "./assistant.module.css";

interface Props {
  title: string;
  simulated: boolean;
  extra?: ReactNode;
  children: ReactNode;
}

export function ResultCard({ title, simulated, extra, children }: Props): ReactNode {
  return (
    <section aria-label={title} className={styles.result}>
      <header>
        <h3>{title}</h3>
        {simulated && <SimulatedTag />}
        <span className={styles.end}>{extra}</span>
      </header>
      {children}
    </section>
  );
}
