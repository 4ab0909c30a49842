import { ReloadOutlined } from "@ant-design/icons";
import type { PromptCall, SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Button, Switch, Table } from "antd";
import { useState, type ReactNode } from "react";
import { useUpdateSavedPrompt } from "@/data/serving/mutations.ts";
import { CALLS_PER_PAGE, usePromptCalls } from "@/data/serving/queries.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { EditorsOnly, useCanEdit } from "@/ui/controls/editing.tsx";
import { AddCallsDialog } from "./add-calls-dialog.tsx";
import { CALL_COLUMNS } from "./call-columns.tsx";
import styles from "./saved-prompts.module.css";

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

export function RecentCalls({ saved }: { saved: SavedPrompt }): ReactNode {
  const [page, setPage] = useState(1);
  const [chosen, setChosen] = useState<string[]>([]);
  const [isAdding, setAdding] = useState(false);
  const canEdit = useCanEdit();
  const query = usePromptCalls(saved.id, page);

  const actions = (
    <div className={styles.line}>
      <EditorsOnly>
        <KeepSwitch saved={saved} onErased={() => setChosen([])} />
        <Button disabled={chosen.length === 0} onClick={() => setAdding(true)}>
          Add to dataset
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
    <Section title="Recent calls" hint="From here and from your code, kept for 30 days." actions={actions}>
      <Loaded query={query} failure="Failed to fetch the calls">
        {({ items, total }) => (
          <Table<PromptCall>
            rowKey="id"
            size="small"
            tableLayout="fixed"
            className={styles.calls}
            dataSource={items}
            columns={CALL_COLUMNS}
            locale={{ emptyText: "No calls yet" }}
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
              onChange: setPage,
            }}
          />
        )}
      </Loaded>
      {isAdding && (
        <AddCallsDialog
          saved={saved}
          callIds={chosen}
          onAdded={() => setChosen([])}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}
