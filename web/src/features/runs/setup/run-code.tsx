import { toolsOf } from "@contract/tasks/tool-fields.ts";
import { isOwnCode } from "@domain/runs/own-code.ts";
import { requiredColumns } from "@domain/prompts/prompt.ts";
import { bestConfig } from "@domain/runs/run-summary.ts";
import type { Session } from "@contract/runs/session.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { Flex, Select } from "antd";
import { useState, type ReactNode } from "react";
import { apiEndpoint } from "@/data/api.ts";
import { FIRST_ROWS, useRunRows, useRunSummary } from "@/data/runs/outcome-queries.ts";
import { CodeSamples } from "@/ui/code-samples/code-samples.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";

/** Code that runs one of the session's configurations on its first sample. */
export function RunCode({ session }: { session: Session }): ReactNode {
  const summary = useRunSummary(session.id);
  const firstSample = useRunRows(session.id, FIRST_ROWS).data?.items[0]?.variable_values ?? {};
  const [chosenId, setChosenId] = useState<string>();
  const configs = summary.data?.configs.filter((config) => !isOwnCode(config)) ?? [];
  const config = configs.find(({ id }) => id === chosenId) ?? bestConfig(configs);
  if (summary.error) return <LoadError title="Failed to fetch evaluation configs" query={summary} />;
  if (!config) return null;

  const prompt = session.prompts.find(({ id }) => id === config.prompt_id);
  const values = inputColumns(
    requiredColumns(prompt?.messages ?? [], toolsOf(prompt ?? {})),
    Object.keys(firstSample),
  ).map(({ name }) => [name, valueOf(firstSample, name) ?? ""] as const);
  return (
    <Flex vertical gap={4} component="section" aria-label="Code samples">
      <Select
        aria-label="Configuration to call"
        prefix="Call from your code:"
        value={config.id}
        onChange={setChosenId}
        options={configs.map(({ id, label, model, temperature }) => ({
          value: id,
          label: `${label} · ${model}${temperature === null ? "" : ` · temperature ${temperature}`}`,
        }))}
      />
      <CodeSamples
        url={`${apiEndpoint()}/evaluation-sessions/${session.id}/run-prompt`}
        body={{ config_id: config.id, variable_values: Object.fromEntries(values) }}
      />
    </Flex>
  );
}
