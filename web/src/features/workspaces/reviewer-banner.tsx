import { EyeOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import styles from "./workspaces.module.css";

export function ReviewerBanner(): ReactNode {
  const { name, role } = useWorkspace();
  if (role !== "reviewer") return null;
  return (
    <aside aria-label="Your role" className={styles.banner}>
      <EyeOutlined aria-hidden /> You are a reviewer in {name}: you can read, grade and comment.
    </aside>
  );
}
