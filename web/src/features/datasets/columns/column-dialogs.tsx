import { LIMITS } from "@domain/limits.ts";
import { Alert, Flex, Form, Input } from "antd";
import type { ReactNode } from "react";
import type { Dataset } from "@/data/datasets/queries.ts";
import { useNameUses, useRename } from "@/data/datasets/renaming.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { RemovalDialog } from "@/ui/dialogs/removal-dialog.tsx";
import { hasReaders, ReaderList, RenameReach } from "@/ui/prompts/name-uses.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { quoted } from "@/ui/text/list-of.ts";

interface Props {
  dataset: Dataset;
  name: string;
  onClose: () => void;
}

export function RenameColumnDialog({ dataset, name, onClose }: Props): ReactNode {
  const column = { kind: "column", id: dataset.id, name } as const;
  const uses = useNameUses(column);
  const rename = useRename();

  function submit(fields: { to: string }): void {
    const to = fields.to.trim().normalize();
    if (to === name) onClose();
    else rename.mutate({ ...column, to }, { onSuccess: onClose });
  }

  return (
    <FormDialog<{ to: string }>
      title={`Rename the column ${quoted(name)}`}
      subject={dataset.id}
      submitLabel="Rename"
      initialValues={{ to: name }}
      isPending={rename.isPending}
      onSubmit={submit}
      onClose={onClose}
    >
      <Form.Item
        name="to"
        label="Name"
        rules={[{ required: true, whitespace: true, message: "A name is required" }]}
      >
        <Input maxLength={LIMITS.columnNameLength} autoComplete="off" />
      </Form.Item>
      <Loaded query={uses} failure="Failed to find what uses this column">
        {(found) => <RenameReach uses={found} />}
      </Loaded>
      {rename.error && <Alert type="error" showIcon title={rename.error.message} />}
    </FormDialog>
  );
}

export function DeleteColumnDialog({
  dataset,
  name,
  ...dialog
}: Props & { onConfirm: () => void }): ReactNode {
  const uses = useNameUses({ kind: "column", id: dataset.id, name });
  return (
    <RemovalDialog title={`Delete the column ${quoted(name)}`} query={uses} {...dialog}>
      {({ tasks }) => {
        const readers = tasks.filter((task) => task.dataset_ids.includes(dataset.id) && hasReaders(task));
        return (
          <Flex vertical gap={12}>
            <div>
              Its values are deleted from {countOf(dataset.row_count, "sample")}. Earlier sessions keep their
              own copy.
            </div>
            {readers.length === 0 ? (
              <div>No prompt or KPI uses it.</div>
            ) : (
              <Alert
                type="warning"
                title={
                  <>
                    These use it, and cannot run on this dataset until you change them:
                    <ReaderList tasks={readers} />
                  </>
                }
              />
            )}
          </Flex>
        );
      }}
    </RemovalDialog>
  );
}
