import { TagsOutlined } from "@ant-design/icons";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Flex } from "antd";
import type { ReactNode } from "react";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { ClassifierReport } from "./classifier-report.tsx";

export function exactMatchers(config: ConfigSummary): ConfigSummary["evaluators"] {
  return config.evaluators.filter(({ type }) => type === "exact");
}

/** A report for each exact-match evaluator of one configuration. */
export function ClassifierReports({ runId, config }: { runId: string; config: ConfigSummary }): ReactNode {
  return (
    <Flex vertical gap={16}>
      {exactMatchers(config).map(({ id, name, scored }) => (
        <ClassifierReport
          key={config.id + id}
          runId={runId}
          configId={config.id}
          evaluatorId={id}
          subject={`${config.label} · ${name}`}
          fallback={
            <EmptyState
              icon={<TagsOutlined />}
              title={`No classifier report for ${name}`}
              hint={
                scored === 0
                  ? "No output has a score yet."
                  : "It needs expected answers that are a set of 2 to 150 short labels."
              }
            />
          }
        />
      ))}
    </Flex>
  );
}
