import type { RowFilter, RowSort } from "@domain/runs/run-rows.ts";
import { cleanText } from "@domain/text.ts";
import { Input, Segmented, Select } from "antd";
import { useState, type ReactNode } from "react";
import type { RowView } from "@/data/runs/outcome-queries.ts";
import styles from "./results.module.css";

const FILTERS: Array<{ value: RowFilter; label: string; title?: string }> = [
  { value: "all", label: "All" },
  { value: "failed", label: "Failed", title: "A score is below its KPI's threshold" },
  { value: "errored", label: "Errored", title: "A call, a judge or a check failed" },
  {
    value: "disagreeing",
    label: "Disagreeing",
    title: "One configuration or repeat passes a KPI that another fails",
  },
];

type Sorts = Array<{ value: RowSort; label: string }>;

const PLAIN_ORDER: Sorts = [{ value: "position", label: "Sample order" }];
const SHUFFLED_ORDER: Sorts = [
  { value: "position", label: "Run order" },
  { value: "number", label: "Sample order" },
];
const SORTS: Sorts = [
  { value: "lowest_score", label: "Lowest score first" },
  { value: "highest_score", label: "Highest score first" },
  { value: "slowest", label: "Slowest first" },
  { value: "costliest", label: "Costliest first" },
];

interface Props {
  view: RowView;
  /** Early stopping runs the rows in a random order. */
  isShuffled: boolean;
  onChange: (change: Partial<RowView>) => void;
}

export function RowFilters({ view, isShuffled, onChange }: Props): ReactNode {
  // What is typed and not yet searched for. It gives way when the search is changed from outside.
  const [draft, setDraft] = useState({ over: "", text: "" });
  return (
    <>
      <Segmented
        aria-label="Show"
        options={FILTERS}
        value={view.filter}
        onChange={(filter) => onChange({ filter })}
      />
      <Input.Search
        allowClear
        aria-label="Search samples and outputs"
        placeholder="Search"
        className={styles.search}
        value={draft.over === view.search ? draft.text : view.search}
        onChange={({ target }) => setDraft({ over: view.search, text: target.value })}
        onSearch={(text) => {
          const search = cleanText(text.trim());
          setDraft({ over: search, text });
          onChange({ search });
        }}
      />
      <Select
        aria-label="Sort"
        className={styles.sort}
        options={[...(isShuffled ? SHUFFLED_ORDER : PLAIN_ORDER), ...SORTS]}
        value={view.sort}
        onChange={(sort) => onChange({ sort })}
      />
    </>
  );
}
