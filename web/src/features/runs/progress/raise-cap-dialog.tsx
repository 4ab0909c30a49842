import { formatCount, formatDollars } from "@domain/format.ts";
import { LIMITS } from "@domain/limits.ts";
import { Form } from "antd";
import type { ReactNode } from "react";
import { useRunCommand, type CommandName } from "@/data/runs/mutations.ts";
import type { Run } from "@/data/runs/queries.ts";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { COMMAND_LABELS } from "./command-labels.ts";

interface Props {
  run: Run;
  /** What is sent with the new cap. */
  command: CommandName;
  onClose: () => void;
}

export function RaiseCapDialog({ run, command, onClose }: Props): ReactNode {
  const { mutate, isPending } = useRunCommand(run.id);
  const cap = run.max_cost ?? 0;
  const done = `${formatCount(run.finished_calls)} of ${countOf(run.total_calls, "call")}`;

  return (
    <FormDialog<{ max_cost: number }>
      title="Raise the cost cap"
      submitLabel={COMMAND_LABELS[command]}
      width={420}
      subject={run.id}
      isPending={isPending}
      initialValues={{ max_cost: Math.min(cap * 2, LIMITS.runCapDollars) }}
      onSubmit={({ max_cost }) => mutate({ name: command, max_cost }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Form.Item
        name="max_cost"
        label="Cost cap"
        extra={`For the whole session. So far ${done} have cost ${formatDollars(run.spent)}.`}
        rules={[{ required: true, message: `Enter more than the present cap of ${formatDollars(cap)}.` }]}
      >
        <NumberInput prefix="$" above={cap} max={LIMITS.runCapDollars} />
      </Form.Item>
    </FormDialog>
  );
}
