import { Tag } from "antd";
import type { ReactNode } from "react";

/** For a menu, a toast or a drawer. On a page, `SimulatedMark` leaves it to the banner where it can. */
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
