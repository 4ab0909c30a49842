import type { Model } from "@domain/model.ts";
import { Flex, Select, Typography, type SelectProps } from "antd";
import type { ReactNode } from "react";
import { SimulatedTag } from "./simulated-tag.tsx";

const PRICE = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumFractionDigits: 3,
});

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

function ModelNote({ model }: { model: Model }): ReactNode {
  if (model.simulated) return <SimulatedTag />;
  const notes = [
    model.shutdown_date && `retires ${model.shutdown_date}`,
    model.price && `${PRICE.format(model.price.input)} in, ${PRICE.format(model.price.output)} out`,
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

export function ModelPicker({ models, value, onChange, ...select }: Props): ReactNode {
  const byKey = new Map(models?.map((model) => [keyOf(model.provider, model.id), model]));
  const providers = [...new Set(models?.map((model) => model.provider_name))];

  function choose(key: string | undefined): void {
    const model = byKey.get(key ?? "");
    onChange?.(model ? { provider: model.provider, model: model.id } : null);
  }

  return (
    <Select<string>
      {...select}
      showSearch
      loading={models === undefined}
      popupMatchSelectWidth={400}
      value={value ? keyOf(value.provider, value.model) : undefined}
      onChange={choose}
      labelRender={() => value?.model}
      options={providers.map((name) => ({
        label: `${name} · prices for 1M tokens`,
        options: [...byKey]
          .filter(([, model]) => model.provider_name === name)
          .map(([key, model]) => ({ value: key, label: model.id })),
      }))}
      optionRender={(option) => {
        const model = byKey.get(String(option.value));
        return (
          <Flex justify="space-between" align="center" gap={12}>
            <Typography.Text ellipsis>{option.label}</Typography.Text>
            <span>{model && <ModelNote model={model} />}</span>
          </Flex>
        );
      }}
    />
  );
}
