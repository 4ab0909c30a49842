import { Tag } from "antd";
import type { ReactNode } from "react";

export function SimulatedTag(): ReactNode {
  return (
    <Tag
      color="purple"
      title="Made up by the offline sandbox, not by a real model. Set OPENAI_API_KEY for real runs."
    >
      Simulated
    </Tag>
  );
}
