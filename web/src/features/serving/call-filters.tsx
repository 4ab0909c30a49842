import type { CallFilter, SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Flex, Input, Select } from "antd";
import type { ReactNode } from "react";

export const LOW_SCORE = 0.5;

const KINDS: Record<string, CallFilter> = {
  "All calls": {},
  "Low score": { max_score: LOW_SCORE },
  "Bad feedback": { max_feedback: LOW_SCORE },
  "Any feedback": { has_feedback: true },
  Errors: { has_error: true },
};

interface Props {
  saved: SavedPrompt;
  filter: CallFilter;
  onChange: (filter: CallFilter) => void;
}

export function CallFilters({ saved: { latest_version: latest }, filter, onChange }: Props): ReactNode {
  const { version, search } = filter;
  const kind = Object.keys(KINDS).findLast((name) =>
    Object.keys(KINDS[name] ?? {}).every((key) => key in filter),
  );
  const versions = Array.from({ length: latest }, (_, index) => ({
    value: latest - index,
    label: `Version ${latest - index}`,
  }));
  return (
    <Flex gap={8} wrap style={{ marginBottom: 12 }}>
      <Select
        aria-label="Show"
        style={{ width: 150 }}
        value={kind}
        options={Object.keys(KINDS).map((value) => ({ value }))}
        onChange={(name) => onChange({ version, search, ...KINDS[name] })}
      />
      <Select
        aria-label="Calls of"
        style={{ width: 150 }}
        value={version ?? 0}
        options={[{ value: 0, label: "All versions" }, ...versions]}
        onChange={(chosen) => onChange({ ...filter, version: chosen || undefined })}
      />
      <Input.Search
        key={search}
        allowClear
        aria-label="Search calls"
        placeholder="Search calls"
        style={{ width: 240 }}
        defaultValue={search}
        onSearch={(text) => onChange({ ...filter, search: text.trim() || undefined })}
      />
    </Flex>
  );
}
