import type { ConnectionChange, ProviderConnection } from "@domain/models/provider.ts";
import { Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { NumberInput } from "@/ui/controls/number-input.tsx";
import styles from "./api-keys.module.css";

export interface Fields {
  key?: string;
  name?: string;
  base_url?: string;
  concurrency?: number | null;
  /** Each is `name` or `name=model`. */
  models?: string[];
  anthropic_workspace?: string;
}

/** The key's field holds its mask, which the server reads as "unchanged". */
export function fieldsOf(connection: ProviderConnection): Fields {
  const { masked_key, name, base_url, concurrency, anthropic_workspace } = connection;
  const models = connection.models.map(({ id, base_model }) => (base_model ? `${id}=${base_model}` : id));
  return { key: masked_key, name, base_url, concurrency, models, anthropic_workspace };
}

export function changeOf({ concurrency, models, ...fields }: Fields): ConnectionChange {
  const named = models?.map((entry) => {
    const [id = "", model] = entry.split("=");
    return { id, base_model: model?.trim() || undefined };
  });
  return { ...fields, concurrency: concurrency ?? undefined, models: named };
}

const URL_EXAMPLES: Partial<Record<string, string>> = {
  azure: "https://RESOURCE.openai.azure.com/openai/v1",
  compatible: "http://localhost:11434/v1",
};
const MODEL_FIELDS: Partial<Record<string, { label: string; extra: string }>> = {
  azure: {
    label: "Deployments",
    extra: "Add each by name. Name its model too, as in support=gpt-6-luna, or it is sent no temperature.",
  },
  compatible: { label: "Models (optional)", extra: "Only for a server that does not list its own." },
};

export function ConnectionFields({ dialect, mask }: { dialect: string; mask: string }): ReactNode {
  const key = Form.useWatch<string | undefined>("key");
  const isCompatible = dialect === "compatible";
  const modelField = MODEL_FIELDS[dialect];
  return (
    <div className={styles.fields}>
      {isCompatible && (
        <Form.Item
          name="name"
          label="Name"
          rules={[{ required: true, whitespace: true, message: "Name is required" }]}
        >
          <Input maxLength={60} placeholder="Ollama" autoComplete="off" />
        </Form.Item>
      )}
      <Form.Item name="key" label={isCompatible ? "API key (optional)" : "API key"}>
        <Input
          className="mono"
          type={key && key !== mask ? "password" : "text"}
          autoComplete="off"
          spellCheck={false}
          onFocus={(event) => event.target.select()}
        />
      </Form.Item>
      <Form.Item
        name="base_url"
        label="Base URL"
        className={styles.beside}
        rules={[{ required: true, whitespace: true, message: "Base URL is required" }]}
      >
        <Input className="mono" placeholder={URL_EXAMPLES[dialect]} autoComplete="off" spellCheck={false} />
      </Form.Item>
      <Form.Item name="concurrency" label="Calls at once" className={styles.beside}>
        <NumberInput min={1} max={256} precision={0} placeholder="16" style={{ width: "100%" }} />
      </Form.Item>
      {modelField && (
        <Form.Item name="models" {...modelField}>
          <Select mode="tags" open={false} suffix={null} tokenSeparators={[",", " "]} />
        </Form.Item>
      )}
      {dialect === "anthropic" && (
        <Form.Item
          name="anthropic_workspace"
          label="Workspace ID (optional)"
          extra="Only for a key that is not scoped to a workspace."
        >
          <Input className="mono" autoComplete="off" spellCheck={false} />
        </Form.Item>
      )}
    </div>
  );
}
