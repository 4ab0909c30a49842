import { TableOutlined } from "@ant-design/icons";
import type { FieldAccuracy } from "@domain/evaluators/extraction.ts";
import { formatCount, formatPercentRange } from "@domain/format.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import { Button, Flex, Table } from "antd";
import { useState, type ReactNode } from "react";
import { type Classifier, useFieldAccuracies, useWrongFieldRows } from "@/data/runs/classifier/queries.ts";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { Score } from "@/ui/figures/score.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { outputLines, RowsDrawer } from "./rows-drawer.tsx";

const PAGES = { pageSize: 20, hideOnSinglePage: true, showSizeChanger: false };

export function fieldChecks(config: ConfigSummary): ConfigSummary["evaluators"] {
  return config.evaluators.filter(({ type }) => type === "json_fields");
}

function WrongRows({
  check,
  field,
  onClose,
}: {
  check: Classifier;
  field: FieldAccuracy;
  onClose: () => void;
}): ReactNode {
  const [page, setPage] = useState(1);
  const query = useWrongFieldRows(check, field.field, page);
  const title = `${countOf(field.wrong, "output")} with a wrong “${field.field}”`;
  return (
    <RowsDrawer
      linesOf={outputLines}
      total={field.wrong}
      onPage={setPage}
      {...{ title, query, page, onClose }}
    />
  );
}

function FieldTable({ check, fields }: { check: Classifier; fields: FieldAccuracy[] }): ReactNode {
  const [opened, setOpened] = useState<string>();
  const field = fields.find((candidate) => candidate.field === opened);
  return (
    <>
      <Table<FieldAccuracy>
        size="small"
        rowKey="field"
        dataSource={fields}
        pagination={PAGES}
        scroll={{ x: 520 }}
        columns={[
          { title: "Field", ellipsis: true, render: (_, row) => <span className="mono">{row.field}</span> },
          { title: "Accuracy", align: "right", render: (_, { accuracy }) => <Score value={accuracy} /> },
          numberColumn<FieldAccuracy>("95% interval", ({ ci }) => formatPercentRange(ci)),
          numberColumn<FieldAccuracy>("Samples", ({ rows }) => formatCount(rows)),
          {
            title: "Wrong",
            align: "right",
            render: (_, row) =>
              row.wrong === 0 ? (
                "None"
              ) : (
                <Button type="link" size="small" style={{ padding: 0 }} onClick={() => setOpened(row.field)}>
                  {countOf(row.wrong, "output")}
                </Button>
              ),
          },
        ]}
      />
      {field && <WrongRows check={check} field={field} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function FieldReport({
  check,
  subject,
  scored,
}: {
  check: Classifier;
  subject: string;
  scored: number;
}): ReactNode {
  const why =
    scored === 0
      ? "No output has a score yet."
      : "These scores do not record their fields. Run the session again to see them.";
  return (
    <Section title="Extraction report" hint={`${subject} · the weakest field first`}>
      <Loaded query={useFieldAccuracies(check)} failure="Failed to load the extraction report">
        {(fields) =>
          fields.length > 0 ? (
            <FieldTable check={check} fields={fields} />
          ) : (
            <EmptyState icon={<TableOutlined />} title="No fields to report" hint={why} />
          )
        }
      </Loaded>
    </Section>
  );
}

/** A report for each JSON fields check of one configuration. */
export function FieldReports({ runId, config }: { runId: string; config: ConfigSummary }): ReactNode {
  return (
    <Flex vertical gap={16}>
      {fieldChecks(config).map(({ id, name, scored }) => (
        <FieldReport
          key={config.id + id}
          check={{ runId, configId: config.id, evaluatorId: id }}
          subject={`${config.label} · ${name}`}
          scored={scored}
        />
      ))}
    </Flex>
  );
}
