import { Flex } from "antd";
import type { ReactNode } from "react";

export const PROJECT = {
  name: "Assay",
  description: "Find out which prompt is better, and what finding out costs.",
};

export function Brand({ markOnly = false }: { markOnly?: boolean }): ReactNode {
  return (
    <Flex align="center" gap={10}>
      <img src="/logo.svg" width={26} height={26} alt={markOnly ? PROJECT.name : ""} />
      {!markOnly && (
        <span style={{ fontSize: 17, fontWeight: 650, letterSpacing: "-0.02em" }}>{PROJECT.name}</span>
      )}
    </Flex>
  );
}
