import { DEFAULT_PARAMETERS, hasText } from "@domain/prompts/prompt.ts";
import type { CreateSessionInput } from "@contract/runs/session.ts";
import { datasetOf } from "@domain/tasks/task-dataset.ts";
import { truncate } from "@domain/text.ts";
import { Button, Form } from "antd";
import type { ReactNode } from "react";
import { useCreateRun } from "@/data/runs/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { DraftForm } from "@/ui/drafts/draft-form.tsx";
import { useRunEstimate } from "./use-run-estimate.ts";
import { EstimateBox } from "./estimate-box.tsx";
import { RunFields, type Choices } from "./run-fields.tsx";
import { withTyped } from "./typed-temperature.ts";

type Config = NonNullable<CreateSessionInput["config"]>;

interface Values {
  name: string;
  typedTemperature: string;
  variantIds: Array<string | null | undefined>;
  config: Omit<Config, "repeats"> & { repeats: number | null };
}

interface Props extends Choices {
  task: Task;
  onCreated: () => void;
}

function firstValues({ task, models, prompts, datasets }: Props): Values {
  const model = models.find((each) => each.default) ?? models[0];
  return {
    name: truncate(`Evaluation for ${task.name}`, 300),
    typedTemperature: "",
    variantIds: prompts.filter(hasText).map(({ variantId }) => variantId),
    config: {
      models: model ? [{ provider: model.provider, model: model.id }] : [],
      temperatures: [DEFAULT_PARAMETERS.temperature],
      dataset_id: datasetOf(task, datasets)?.id,
      repeats: 1,
      reuse: false,
    },
  };
}

export function RunForm(props: Props): ReactNode {
  const { task, prompts, onCreated } = props;
  const [form] = Form.useForm<Values>();
  const create = useCreateRun();
  const initial = firstValues(props);
  const watched = Form.useWatch((values: Partial<Values>) => values, form);

  function toRequest({ variantIds, typedTemperature, config }: Values): CreateSessionInput {
    return {
      task_id: task.id,
      status: "pending",
      prompts: prompts.filter(({ variantId }) => variantIds.includes(variantId)),
      config: {
        ...config,
        temperatures: withTyped(config.temperatures, typedTemperature),
        repeats: config.repeats ?? 1,
      },
    };
  }

  const request = toRequest({ ...initial, ...watched });
  const { models, temperatures, max_cost, repeats } = request.config ?? {};
  const isComplete =
    [request.prompts, models, temperatures].every((list) => list?.length) &&
    ![max_cost, repeats].some(Number.isNaN);
  // The baseline costs nothing, and one that no longer fits must not hide the labels to choose from.
  const estimated = { ...request, config: { ...request.config, baseline: null, margin: null } };
  const labels = useRunEstimate(estimated, isComplete).data?.labels;

  return (
    <DraftForm<Values>
      draft={`new-run.${task.id}`}
      isNew
      form={form}
      name="session"
      layout="vertical"
      requiredMark={false}
      initialValues={initial}
      onFinish={(values) => {
        if (create.isPending) return;
        create.mutate(
          { ...toRequest(values), name: values.name.trim() || undefined },
          { onSuccess: onCreated },
        );
      }}
    >
      <RunFields {...props} labels={labels} />
      <EstimateBox request={estimated} isComplete={isComplete} />
      <Button block type="primary" htmlType="submit" loading={create.isPending}>
        Create Evaluation Session
      </Button>
    </DraftForm>
  );
}
