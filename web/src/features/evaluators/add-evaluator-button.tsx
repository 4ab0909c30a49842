import { PlusOutlined } from "@ant-design/icons";
import { LIMITS } from "@domain/limits.ts";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useEvaluators } from "@/data/evaluators/queries.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { LazyEvaluatorDialog, type EvaluatorScope } from "./lazy-evaluator-dialog.tsx";

const BLANK = {
  type: "judge",
  options: {},
  name: "",
  goal: "",
  instructions: "",
  expected_column: null,
  provider: null,
  model: null,
  weight: 1,
  pass_threshold: 0.6,
};

export function AddEvaluatorButton(scope: EvaluatorScope): ReactNode {
  const evaluators = useEvaluators(scope.taskId).data;
  const [isOpen, setIsOpen] = useState(false);
  const isFull = (evaluators?.length ?? 0) >= LIMITS.runEvaluators;
  const position = (evaluators?.at(-1)?.position ?? -1) + 1;
  return (
    <EditorsOnly>
      <Button
        icon={<PlusOutlined aria-hidden />}
        disabled={!evaluators || isFull}
        title={isFull ? `A task can have ${LIMITS.runEvaluators} KPIs.` : undefined}
        onClick={() => setIsOpen(true)}
      >
        Add KPI
      </Button>
      {isOpen && (
        <LazyEvaluatorDialog {...scope} evaluator={{ ...BLANK, position }} onClose={() => setIsOpen(false)} />
      )}
    </EditorsOnly>
  );
}
