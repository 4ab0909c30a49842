import { ReloadOutlined } from "@ant-design/icons";
import type { CallFilter, PromptCall, SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Button, Select, Switch, Table } from "antd";
import { useState, type ReactNode } from "react";
import { useUpdateSavedPrompt } from "@/data/serving/mutations.ts";
import { CALLS_PER_PAGE, MOST_CALLS_ADDED, usePromptCalls } from "@/data/serving/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { EditorsOnly, useCanEdit } from "@/ui/controls/editing.tsx";
import { AddCallsDialog } from "./add-calls-dialog.tsx";
import { CALL_COLUMNS } from "./call-columns.tsx";
import styles from "./saved-prompts.module.css";
import { countOf } from "@/ui/text/count-of.ts";
import { CallFilters } from "./call-filters.tsx";

function KeepSwitch({ saved, onErased }: { saved: SavedPrompt; onErased: () => void }): ReactNode {
  const confirmDelete = useConfirmDelete();
  const update = useUpdateSavedPrompt(saved.id);

  function askToStop(): void {
    confirmDelete({
      title: "Stop keeping inputs and outputs?",
      question: "Those that are stored are erased. Each call's cost and latency are still kept.",
      okText: "Stop and erase",
      onConfirm: () => update.mutate({ keep_calls: false }, { onSuccess: onErased }),
    });
  }

  return (
    <label className={styles.line}>
      <Switch
        size="small"
        checked={saved.keep_calls}
        loading={update.isPending}
        onChange={(keep) => (keep ? update.mutate({ keep_calls: true }) : askToStop())}
      />
      Keep inputs and outputs
    </label>
  );
}

function Retention({ saved }: { saved: SavedPrompt }): ReactNode {
  const update = useUpdateSavedPrompt(saved.id);
  const confirmDelete = useConfirmDelete();
  const periods = [...new Set([1, 7, 30, 90, 365, saved.retention_days])].sort((a, b) => a - b);

  function change(retention_days: number): void {
    const onConfirm = (): void => update.mutate({ retention_days });
    if (retention_days > saved.retention_days) onConfirm();
    else
      confirmDelete({
        title: `Keep calls for ${countOf(retention_days, "day")}?`,
        question: "Older ones are deleted. Their daily sums stay.",
        okText: "Shorten",
        onConfirm,
      });
  }

  return (
    <Select
      aria-label="Keep calls for"
      value={saved.retention_days}
      options={periods.map((value) => ({ value, label: `for ${countOf(value, "day")}` }))}
      popupMatchSelectWidth={false}
      onChange={change}
    />
  );
}

interface Props {
  saved: SavedPrompt;
  filter: CallFilter;
  onFilter: (filter: CallFilter) => void;
}

export function RecentCalls({ saved, filter, onFilter }: Props): ReactNode {
  const [turned, setTurned] = useState({ filter, page: 1 });
  const page = turned.filter === filter ? turned.page : 1;
  const [chosen, setChosen] = useState<string[]>([]);
  const [isAdding, setAdding] = useState(false);
  const canEdit = useCanEdit();
  const query = usePromptCalls(saved.id, filter, page);
  const isFiltered = Object.values<unknown>(filter).some((value) => value !== undefined);
  const count =
    chosen.length ||
    (isFiltered && saved.keep_calls && !filter.has_error
      ? Math.min(MOST_CALLS_ADDED, query.data?.total ?? 0)
      : 0);

  const actions = (
    <div className={styles.line}>
      <EditorsOnly>
        <KeepSwitch saved={saved} onErased={() => setChosen([])} />
        <Retention saved={saved} />
        <Button disabled={count === 0} onClick={() => setAdding(true)}>
          {chosen.length === 0 && count > 0 ? "Add these to dataset" : "Add to dataset"}
        </Button>
      </EditorsOnly>
      <IconButton
        label="Refresh"
        icon={<ReloadOutlined />}
        loading={query.isFetching}
        onClick={() => void query.refetch()}
      />
    </div>
  );
  return (
    <Section title="Recent calls" hint="From here and from your code." actions={actions}>
      <CallFilters saved={saved} filter={filter} onChange={onFilter} />
      <Loaded query={query} failure="Failed to fetch the calls">
        {({ items, total }) => (
          <Table<PromptCall>
            rowKey="id"
            size="small"
            tableLayout="fixed"
            className={styles.calls}
            dataSource={items}
            columns={CALL_COLUMNS}
            scroll={{ x: 880 }}
            locale={{ emptyText: isFiltered ? "No call matches" : "No calls yet" }}
            rowSelection={{
              selectedRowKeys: chosen,
              preserveSelectedRowKeys: true,
              getCheckboxProps: ({ variable_values, error }) => ({
                disabled: !canEdit || variable_values === null || error !== null,
              }),
              onChange: (keys) => setChosen(keys.map(String)),
            }}
            pagination={{
              total,
              current: page,
              pageSize: CALLS_PER_PAGE,
              hideOnSinglePage: true,
              showSizeChanger: false,
              onChange: (next) => setTurned({ filter, page: next }),
            }}
          />
        )}
      </Loaded>
      {isAdding && (
        <AddCallsDialog
          saved={saved}
          calls={chosen.length > 0 ? chosen : filter}
          count={count}
          onAdded={() => setChosen([])}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}
