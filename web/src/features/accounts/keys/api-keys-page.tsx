import type { ReactNode } from "react";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { AccessSection } from "./access-section.tsx";
import styles from "./api-keys.module.css";
import { ConnectionsSection } from "./connections-section.tsx";
import { TokensSection } from "./tokens-section.tsx";

export function ApiKeysPage(): ReactNode {
  return (
    <div className={styles.page}>
      <PageHeader title="API Access and Keys" />
      <AccessSection />
      <ConnectionsSection />
      <TokensSection />
    </div>
  );
}
