import type { ReactNode } from "react";
import { Brand } from "@/ui/layout/brand.tsx";
import { usePageTitle } from "@/ui/layout/use-page-title.ts";
import styles from "./auth-layout.module.css";

interface Props {
  title: string;
  subtitle: string;
  footer: ReactNode;
  children: ReactNode;
}

export function AuthLayout({ title, subtitle, footer, children }: Props): ReactNode {
  usePageTitle(title);
  return (
    <main className={styles.page}>
      <Brand />
      <div className={styles.card}>
        <header>
          <h1>{title}</h1>
          <p>{subtitle}</p>
        </header>
        {children}
      </div>
      <p>{footer}</p>
    </main>
  );
}
