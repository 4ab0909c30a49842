import { formatDollars } from "@domain/format.ts";
import type { Model } from "@domain/models/model.ts";
import { Flex, Select, Typography, type SelectProps } from "antd";
import type { ReactNode } from "react";
import { SimulatedTag } from "../figures/simulated-tag.tsx";

export interface ModelChoice {
  provider: string;
  model: string;
}

interface Props extends Pick<
  SelectProps,
  "id" | "aria-label" | "size" | "variant" | "className" | "placeholder" | "allowClear"
> {
  /** Undefined while they load. */
  models: Model[] | undefined;
  value?: ModelChoice | null;
  onChange?: (choice: ModelChoice | null) => void;
}

export function findModel(models: Model[] | undefined, choice: ModelChoice): Model | undefined {
  return models?.find(({ provider, id }) => provider === choice.provider && id === choice.model);
}

function keyOf(provider: string, model: string): string {
  return `${provider}/${model}`;
}

/** A model's name may hold slashes; a provider's never does. */
function choiceOf(key: string): ModelChoice {
  const slash = key.indexOf("/");
  return { provider: key.slice(0, slash), model: key.slice(slash + 1) };
}

function ModelNote({ model }: { model: Model }): ReactNode {
  if (model.simulated) return <SimulatedTag />;
  const notes = [
    model.shutdown_date && `retires ${model.shutdown_date}`,
    model.price && `${formatDollars(model.price.input)} in, ${formatDollars(model.price.output)} out`,
  ];
  return (
    <Typography.Text
      type="secondary"

      style={{ fontSize: 12, fontWeight: 400 }}
    >
      {notes.filter(Boolean).join(" · ")}
    </Typography.Text>
  );
}

/** What both pickers are made of: the list, grouped by provider. */
function listOf(
  models: Model[] | undefined,
): Pick<SelectProps, "showSearch" | "loading" | "popupMatchSelectWidth" | "options" | "optionRender"> {
  const providers = [...new Set(models?.map((model) => model.provider_name))];
  return {
    showSearch: true,
    loading: models === undefined,
    popupMatchSelectWidth: 400,
    options: providers.map((name) => ({
      label: `${name} · prices for 1M tokens`,
      options: models
        ?.filter((model) => model.provider_name === name)
        .map(({ provider, id }) => ({ value: keyOf(provider, id), label: id })),
    })),
    optionRender: (option) => {
      const model = findModel(models, choiceOf(String(option.value)));
      return (
        <Flex justify="space-between" align="center" gap={12}>
          <Typography.Text ellipsis>{option.label}</Typography.Text>
          <span>{model && <ModelNote model={model} />}</span>
        </Flex>
      );
    },
  };
}

export function ModelPicker({ models, value, onChange, ...select }: Props): ReactNode {
  return (
    <Select<string | undefined>
      {...select}
      {...listOf(models)}
      value={value ? keyOf(value.provider, value.model) : undefined}
      onChange={(key) => onChange?.(key ? choiceOf(key) : null)}
      labelRender={() => value?.model}
    />
  );
}

interface SeveralProps extends Omit<Props, "value" | "onChange"> {
  value?: ModelChoice[];
  onChange?: (choices: ModelChoice[]) => void;
}

export function ModelsPicker({ models, value = [], onChange, ...select }: SeveralProps): ReactNode {
  return (
    <Select<string[]>
      {...select}
      {...listOf(models)}
      mode="multiple"
      value={value.map(({ provider, model }) => keyOf(provider, model))}
      onChange={(keys) => onChange?.(keys.map(choiceOf))}
    />
  );
}
