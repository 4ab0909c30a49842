import { formatLimit, percentUsed, toCredits, type AccountSummary } from "@contract/accounts/account.ts";
import { formatCount, formatDollars } from "@domain/format.ts";
import { Progress, theme } from "antd";
import type { ReactNode } from "react";
import { countOf } from "@/ui/text/count-of.ts";
import { formatDay } from "@/ui/text/format-day.ts";
import { Section } from "@/ui/layout/section.tsx";
import styles from "./account.module.css";

const NEARLY_SPENT_PERCENT = 90;

export function Allowance({ summary }: { summary: AccountSummary }): ReactNode {
  const { token } = theme.useToken();
  const { cost_limit: limit, llm_cost_since_billing: spent } = summary;
  const percent = percentUsed(spent, limit);
  const facts = [
    ["Account type", summary.account_type],
    ["Package", summary.package],
    ["Monthly credits", formatCount(toCredits(limit))],
    ["max free spending (per month)", formatLimit(limit)],
  ];

  return (
    <Section title="Current limits" hint="A credit is one cent of model calls on the shared key.">
      <dl className={styles.facts}>
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Progress
        aria-label="Monthly limit used"
        percent={percent}
        status="normal"
        strokeColor={percent >= NEARLY_SPENT_PERCENT ? token.colorError : token.colorPrimary}
      />
      <p className={styles.underBar}>
        <span>
          {formatDollars(spent)} spent, {countOf(toCredits(Math.max(0, limit - spent)), "credit")} left
        </span>
        <span>Renews on {formatDay(summary.renews_on)} (UTC)</span>
      </p>
    </Section>
  );
}
