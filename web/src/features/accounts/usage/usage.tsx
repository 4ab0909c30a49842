import type { AccountUsage } from "@contract/accounts/account.ts";
import { formatCount, formatDollars } from "@domain/format.ts";
import { Table, type TableColumnsType } from "antd";
import type { ReactNode } from "react";
import { DailyChart } from "@/ui/figures/daily-chart.tsx";
import { numberColumn } from "@/ui/figures/number-column.ts";
import { Section } from "@/ui/layout/section.tsx";

type ModelUsage = AccountUsage["models"][number];

const PAYERS = { platform: "Shared key", own: "Your own key", simulated: "Simulated" };

function costOf({ cost, calls, unpriced_calls: unpriced }: ModelUsage): string {
  if (unpriced === calls) return formatDollars(null);
  return unpriced > 0 ? `at least ${formatDollars(cost)}` : formatDollars(cost);
}

const COLUMNS: TableColumnsType<ModelUsage> = [
  { title: "Model", dataIndex: "model", ellipsis: true, width: "26%" },
  { title: "Provider", dataIndex: "provider", ellipsis: true },
  { title: "Paid by", key: "payer", render: (_, { payer }) => PAYERS[payer] },
  numberColumn("Calls", (row) => formatCount(row.calls)),
  numberColumn("Input tokens", (row) => formatCount(row.input_tokens)),
  numberColumn("Output tokens", (row) => formatCount(row.output_tokens)),
  numberColumn("Cost", costOf),
];

export function UsageByDay({ usage }: { usage: AccountUsage }): ReactNode {
  if (usage.models.every(({ cost }) => cost === 0)) return null;
  const usesOwnKey = usage.own_key_cost > 0;
  const points = usage.days.flatMap(({ date, platform_cost, own_key_cost }) => [
    { date, series: PAYERS.platform, value: platform_cost },
    ...(usesOwnKey ? [{ date, series: PAYERS.own, value: own_key_cost }] : []),
  ]);
  const ownKeyNote = ` ${formatDollars(usage.own_key_cost)} went on your own keys, which uses no credits.`;

  return (
    <Section title="Usage by day" hint={`This month.${usesOwnKey ? ownKeyNote : ""}`}>
      <DailyChart label="Spend by day" points={points} format={formatDollars} />
    </Section>
  );
}

export function UsageByModel({ usage }: { usage: AccountUsage }): ReactNode {
  return (
    <Section title="Usage by model" hint="This month, judging included.">
      <Table
        size="small"
        columns={COLUMNS}
        dataSource={usage.models}
        rowKey={({ provider, model, payer }) => [provider, payer, model].join()}
        pagination={false}
      />
    </Section>
  );
}
