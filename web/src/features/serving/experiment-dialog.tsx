import type { NewExperiment } from "@contract/serving/experiment.ts";
import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Form, Select } from "antd";
import type { ReactNode } from "react";
import { useMonitor, useStartExperiment } from "@/data/serving/monitoring.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";

export function ExperimentDialog({ saved, onClose }: { saved: SavedPrompt; onClose: () => void }): ReactNode {
  const start = useStartExperiment(saved.id);
  const monitor = useMonitor(saved.id).data;
  const { version: live, latest_version: latest } = saved;
  const metrics = ["feedback", ...(monitor?.sample_rate ? monitor.kpis.map(({ name }) => name) : [])];
  return (
    <FormDialog<NewExperiment>
      title="Start an experiment"
      submitLabel="Start"
      isNew
      initialValues={{ versions: [live === latest ? live - 1 : live, latest], metric: metrics.at(-1) }}
      isPending={start.isPending}
      onSubmit={(experiment) => start.mutate(experiment, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Form.Item
        name="versions"
        label="Versions"
        extra="Each gets an even share of your users, from the next call on."
        rules={[{ required: true, type: "array", min: 2, max: 4, message: "Choose two to four" }]}
      >
        <Select
          mode="multiple"
          options={Array.from({ length: latest }, (_, index) => ({
            value: latest - index,
            label: `Version ${latest - index}`,
          }))}
        />
      </Form.Item>
      <Form.Item
        name="metric"
        label="Decided by"
        extra="The feedback that your code sends, or one of the monitor's KPIs."
      >
        <Select
          options={metrics.map((value) => ({ value, label: value === "feedback" ? "Feedback" : value }))}
        />
      </Form.Item>
    </FormDialog>
  );
}
