import { evaluatorVariables } from "@domain/evaluator-template.ts";
import { requiredColumns } from "@domain/prompt.ts";
import { Alert, Button } from "antd";
import { useState, type ReactNode } from "react";
import { useEvaluateSample } from "@/data/runs/mutations.ts";
import { FormDialog } from "@/ui/form-dialog.tsx";
import { SampleFields } from "@/ui/sample-fields.tsx";
import { useToast } from "@/ui/use-toast.tsx";
import shared from "../evaluations.module.css";
import { useSampleForm } from "./use-sample-form.ts";
import type { SessionResults } from "./use-session-results.ts";

const TITLE = "Manually Evaluate a Sample";

interface Props {
  results: SessionResults;
  onAdded: (position: number) => void;
}

function ManualSampleDialog({ results, onAdded, onClose }: Props & { onClose: () => void }): ReactNode {
  const { session } = results;
  const toast = useToast();
  const { mutate, isPending, error } = useEvaluateSample(session.id);
  const form = useSampleForm(
    results,
    session.prompts.flatMap(({ messages }) => requiredColumns(messages)),
    [
      ...session.kpis.flatMap(evaluatorVariables),
      ...session.kpis.flatMap(({ expected_column }) => expected_column ?? []),
    ],
  );

  function evaluate(): void {
    const values = form.submit();
    if (!values) return;
    mutate(values, {
      onSuccess: ({ position }) => {
        toast({ type: "success", message: "Sample added successfully" });
        onAdded(position);
        onClose();
      },
    });
  }

  return (
    <FormDialog
      title={TITLE}
      submitLabel="Evaluate"
      isPending={isPending}
      onSubmit={evaluate}
      onClose={onClose}
    >
      <p className={shared.quiet} style={{ marginTop: 0 }}>
        It is added to this session, run with every configuration and counted in the means.
      </p>
      <SampleFields {...form.inputs} />
      {error && <Alert type="error" title={`Failed to create evaluation sample: ${error.message}`} />}
    </FormDialog>
  );
}

export function ManualSampleButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { early_stop, status } = props.results.run;
  if (early_stop) return null;
  return (
    <>
      <Button disabled={["paused", "cancelled", "archived"].includes(status)} onClick={() => setOpen(true)}>
        {TITLE}
      </Button>
      {isOpen && <ManualSampleDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
