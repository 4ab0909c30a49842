import type { Monitor } from "@contract/serving/monitor.ts";
import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { evaluatorSchema, isForLiveCalls, type Kpi } from "@domain/evaluators/evaluator.ts";
import { LIMITS } from "@domain/limits.ts";
import { Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { useStoredEvaluators } from "@/data/evaluators/queries.ts";
import { useSetMonitor } from "@/data/serving/monitoring.ts";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import styles from "./saved-prompts.module.css";

interface Fields {
  percent: number;
  max_cost_per_day?: number | null;
  names: string[];
  goal?: string;
  webhook_url?: string;
}

function judgeOf(goal: string, others: Kpi[]): Kpi {
  const names = ["Quality", ...others.map((_, index) => `Quality ${index + 2}`)];
  return evaluatorSchema.parse({
    goal,
    name: names.find((name) => others.every((other) => other.name !== name)),
  });
}

export function MonitorDialog({
  saved,
  monitor,
  onClose,
}: {
  saved: SavedPrompt;
  monitor: Monitor;
  onClose: () => void;
}): ReactNode {
  const set = useSetMonitor(saved.id);
  const evaluators = useStoredEvaluators(saved.task_id);
  const ofTask = (evaluators.data ?? [])
    .flatMap((stored) => evaluatorSchema.safeParse(stored).data ?? [])
    .filter(isForLiveCalls);
  const known = new Map([...ofTask, ...monitor.kpis].map((kpi) => [kpi.name, kpi]));
  const isNew = monitor.kpis.length === 0;

  function submit({ percent, max_cost_per_day, names, goal = "", webhook_url = "" }: Fields): void {
    const chosen = names.flatMap((name) => known.get(name) ?? []);
    const kpis = goal.trim() ? [...chosen, judgeOf(goal, chosen)] : chosen;
    set.mutate(
      { sample_rate: percent / 100, kpis, max_cost_per_day, webhook_url: webhook_url.trim() || null },
      { onSuccess: onClose },
    );
  }

  // The form takes its first values only once.
  if (evaluators.isLoading) return null;
  return (
    <FormDialog<Fields>
      title="Monitoring"
      submitLabel="Save"
      subject={saved.id}
      isNew={isNew}
      initialValues={{
        percent: isNew ? 10 : Number((100 * monitor.sample_rate).toPrecision(10)),
        max_cost_per_day: isNew ? 1 : monitor.max_cost_per_day,
        names: (isNew ? ofTask : monitor.kpis).map(({ name }) => name),
        webhook_url: monitor.webhook_url ?? "",
      }}
      isPending={set.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className={styles.pair}>
        <Form.Item
          name="percent"
          label="Share of calls to score"
          extra="0 switches it off."
          rules={[{ required: true, message: "Enter 0 to 100" }]}
        >
          <NumberInput suffix="%" min={0} max={100} />
        </Form.Item>
        <Form.Item name="max_cost_per_day" label="Most to spend a day" extra="On your account.">
          <NumberInput prefix="$" placeholder="None" above={0} max={LIMITS.runCapDollars} />
        </Form.Item>
      </div>
      <Form.Item name="names" label="KPIs" extra="Those of its task that need no expected answer.">
        <Select
          mode="multiple"
          notFoundContent="None. Write a goal below"
          options={[...known.keys()].map((name) => ({ value: name, label: name }))}
        />
      </Form.Item>
      <Form.Item name="goal" label="Goal of a new judge (optional)">
        <Input.TextArea
          autoSize={{ minRows: 2, maxRows: 6 }}
          maxLength={20_000}
          placeholder="What does a good answer do?"
        />
      </Form.Item>
      <Form.Item
        name="webhook_url"
        label="Webhook for alerts (optional)"
        extra="Alerts are also shown here, and mailed to you and the owners."
      >
        <Input placeholder="https://" autoComplete="off" />
      </Form.Item>
    </FormDialog>
  );
}
