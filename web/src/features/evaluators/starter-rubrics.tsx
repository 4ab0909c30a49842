import { STARTER_RUBRICS } from "@domain/evaluators/starter-rubrics.ts";
import { Button } from "antd";
import type { ReactNode } from "react";
import type { Fields } from "./evaluator-form.ts";

export function StarterRubrics({ onChoose }: { onChoose: (fields: Partial<Fields>) => void }): ReactNode {
  return (
    <>
      For answers from sources, start from
      {Object.values(STARTER_RUBRICS).map((rubric) => (
        <Button key={rubric.name} type="link" size="small" onClick={() => onChoose(rubric)}>
          {rubric.name}
        </Button>
      ))}
    </>
  );
}
