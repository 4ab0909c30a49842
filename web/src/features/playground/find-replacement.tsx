import { formatDollars } from "@domain/format.ts";
import type { Model } from "@domain/model.ts";
import { suggestReplacements } from "@domain/replacements.ts";
import type { CreateSessionInput } from "@domain/session.ts";
import { Alert, Button, Form } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useModels } from "@/data/models/queries.ts";
import { useEstimate } from "@/data/runs/estimate.ts";
import { useStartNewRun } from "@/data/runs/mutations.ts";
import { useTask } from "@/data/tasks/queries.ts";
import type { Variant } from "@/data/variants/variant.ts";
import { countOf } from "@/ui/count-of.ts";
import { FormDialog } from "@/ui/form-dialog.tsx";
import { ModelsPicker, type ModelChoice } from "@/ui/model-picker.tsx";
import { toPromptRequest } from "./run-request.ts";

interface Props {
  variant: Variant;
  /** The variant's, which has a shutdown date. */
  model: Model;
}

function choiceOf({ provider, id }: Model): ModelChoice {
  return { provider, model: id };
}

function ReplacementDialog({ variant, model, onClose }: Props & { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const task = useTask(variant.task_id).data;
  const others = useModels().models?.filter(
    ({ provider, id }) => provider !== model.provider || id !== model.id,
  );
  const [candidates, setCandidates] = useState(() => suggestReplacements(model, others ?? []).map(choiceOf));
  const start = useStartNewRun();

  // The first configuration is the results page's baseline.
  const request: CreateSessionInput = {
    task_id: variant.task_id,
    name: `Replacing ${model.id}`,
    prompts: [{ ...toPromptRequest(variant), variantId: variant.id }],
    config: { dataset_id: task?.dataset_id, models: [choiceOf(model), ...candidates] },
  };
  const { data: estimate, error } = useEstimate(candidates.length > 0 ? request : null, null);
  const problem = candidates.length === 0 ? "Choose at least one model." : (error ?? start.error)?.message;

  function submit(): void {
    if (candidates.length === 0) return;
    start.mutate(request, { onSuccess: ({ id }) => void navigate(`/test-results/${id}?tab=baseline`) });
  }

  return (
    <FormDialog
      title={`Find a replacement for ${model.id}`}
      submitLabel="Start Comparison"
      width={600}
      isPending={start.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        Its shutdown date is {model.shutdown_date}. This runs the prompt over the task&apos;s dataset on{" "}
        {model.id} and on each candidate, and names the cheapest that is no worse.
      </p>
      <Form.Item label="Candidates" htmlFor="replacement-candidates">
        <ModelsPicker
          id="replacement-candidates"
          models={others}
          value={candidates}
          onChange={setCandidates}
        />
      </Form.Item>
      <Alert
        role="status"
        type={problem ? "error" : "info"}
        title={
          problem ??
          (estimate
            ? `${countOf(estimate.calls, "call")}. Expected cost: ${formatDollars(estimate.cost_expected)}.`
            : "Counting...")
        }
        description={!problem && estimate?.warnings.map((warning) => <div key={warning}>{warning}</div>)}
      />
    </FormDialog>
  );
}

export function FindReplacement(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        type="link"
        size="small"
        style={{ height: "auto", fontSize: "inherit" }}
        onClick={() => setOpen(true)}
      >
        Find a replacement
      </Button>
      {isOpen && <ReplacementDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
