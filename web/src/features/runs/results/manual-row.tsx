import { toolsOf } from "@contract/tasks/tool-fields.ts";
import { runsOwnCode } from "@domain/runs/own-code.ts";
import { evaluatorVariables } from "@domain/evaluators/evaluator-template.ts";
import { requiredColumns } from "@domain/prompts/prompt.ts";
import { Alert, Button } from "antd";
import { useState, type ReactNode } from "react";
import { useEvaluateRow } from "@/data/runs/mutations.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { RowFields } from "@/ui/editors/row-fields.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import shared from "../runs.module.css";
import { DraftNotice } from "@/ui/drafts/draft-notice.tsx";
import { useRowForm } from "./use-row-form.ts";
import type { RunResults } from "./use-run-results.ts";

const TITLE = "Manually Evaluate a Sample";

interface Props {
  results: RunResults;
  onAdded: (position: number) => void;
}

function ManualRowDialog({ results, onAdded, onClose }: Props & { onClose: () => void }): ReactNode {
  const { session } = results;
  const toast = useToast();
  const { mutate, isPending, error } = useEvaluateRow(session.id);
  const form = useRowForm(
    "manual-row",
    results,
    session.prompts.flatMap((prompt) => requiredColumns(prompt.messages, toolsOf(prompt))),
    [
      ...session.kpis.flatMap(evaluatorVariables),
      ...session.kpis.flatMap(({ expected_column }) => expected_column ?? []),
    ],
  );

  function evaluate(): void {
    const values = form.submit();
    if (!values) return;
    form.typed.clearOnceSaved(() =>
      mutate(values, {
        onSuccess: ({ position }) => {
          toast({ type: "success", message: "Sample added successfully" });
          onAdded(position);
          onClose();
        },
      }),
    );
  }

  return (
    <FormDialog
      title={TITLE}
      submitLabel="Evaluate"
      isPending={isPending}
      onSubmit={evaluate}
      onDiscard={form.typed.clear}
      onClose={onClose}
    >
      <p className={shared.quiet} style={{ marginTop: 0 }}>
        It is added to this session, run with every configuration and counted in the means.
      </p>
      <DraftNotice draft={form.typed} />
      <RowFields {...form.inputs} />
      {error && <Alert type="error" title={`Failed to create evaluation sample: ${error.message}`} />}
    </FormDialog>
  );
}

export function ManualRowButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { early_stop, status } = props.results.run;
  if (early_stop || runsOwnCode(props.results.session)) return null;
  return (
    <>
      <Button disabled={["paused", "cancelled", "archived"].includes(status)} onClick={() => setOpen(true)}>
        {TITLE}
      </Button>
      {isOpen && <ManualRowDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
