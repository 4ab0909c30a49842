import type { MovePreview } from "@contract/workspaces/move.ts";
import type { Workspace } from "@contract/workspaces/workspace.ts";
import { Alert, Button, Modal, Select } from "antd";
import { useState, type ReactNode } from "react";
import { useAuthorName } from "@/data/workspaces/authors.ts";
import { useMovePreview, useMoveTask } from "@/data/workspaces/moving.ts";
import { useWorkspace, useWorkspaces } from "@/data/workspaces/queries.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { listOf, quoted } from "@/ui/text/list-of.ts";
import styles from "./workspaces.module.css";

function Consequences({ preview }: { preview: MovePreview }): ReactNode {
  const nameOf = useAuthorName();
  const {
    variants,
    evaluators,
    sessions,
    share_links,
    moved_datasets,
    copied_datasets,
    saved_prompts,
    tokens,
  } = preview;
  const parts = {
    Moves: [
      `${listOf([countOf(variants, "prompt"), countOf(evaluators, "KPI"), countOf(sessions, "session")])}, with their grades and comments`,
      ...moved_datasets.map(
        ({ name, rows }) => `The dataset ${quoted(name)}, with ${countOf(rows, "sample")}`,
      ),
      ...(share_links > 0 ? [`${countOf(share_links, "share link")}, which will keep working`] : []),
    ],
    "Is copied": copied_datasets.map(
      ({ name, used_by }) =>
        `The dataset ${quoted(name)}, which is also used by ${listOf(used_by.map(quoted))}`,
    ),
    "Stays here": saved_prompts.map(
      ({ title }) => `The saved prompt ${quoted(title)}, which keeps working but loses its link to the task`,
    ),
    "Stops reaching it": tokens.map(
      ({ name, user_id }) => `The token ${quoted(name)}, made by ${nameOf(user_id) ?? "a member"}`,
    ),
  };
  return (
    <>
      <dl className={styles.consequences}>
        {Object.entries(parts)
          .filter(([, lines]) => lines.length > 0)
          .map(([title, lines]) => (
            <div key={title}>
              <dt>{title}</dt>
              {lines.map((line, index) => (
                <dd key={index}>{line}</dd>
              ))}
            </div>
          ))}
      </dl>
      {preview.obstacle && <Alert type="warning" showIcon title={preview.obstacle} />}
    </>
  );
}

interface Props {
  task: { id: string; name: string };
}

function MoveDialog({
  task,
  targets,
  first,
  onClose,
}: Props & { targets: Workspace[]; first: Workspace; onClose: () => void }): ReactNode {
  useReturnFocus();
  const from = useWorkspace();
  const [targetId, setTargetId] = useState(first.id);
  const target = targets.find(({ id }) => id === targetId) ?? first;
  const preview = useMovePreview(task.id, target.id);
  const move = useMoveTask(task.id);
  const toast = useToast();
  const onSuccess = (): void => toast({ type: "success", message: `Moved to ${target.name}.` });

  return (
    <Modal
      open
      title={`Move ${quoted(task.name)}`}
      width={600}
      okText="Move"
      okButtonProps={{ disabled: preview.data?.obstacle !== null }}
      confirmLoading={move.isPending || move.isSuccess}
      onOk={() => move.mutate(target.id, { onSuccess })}
      onCancel={onClose}
    >
      <Select
        aria-label="To the workspace"
        prefix="To"
        className={styles.target}
        options={targets.map(({ id, name }) => ({ value: id, label: name }))}
        value={target.id}
        onChange={setTargetId}
      />
      <p className={styles.quiet}>
        {target.personal ? "Only you will see it there." : "Every member there will see it."}
        {!from.personal && ` It leaves ${from.name}.`}
        {target.role !== "owner" && " Only an owner there can move it back."}
      </p>
      <Loaded query={preview} failure="Failed to find what this would move">
        {(data) => <Consequences preview={data} />}
      </Loaded>
    </Modal>
  );
}

/** For an owner who has somewhere else to build. */
export function MoveTaskButton({ task }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = useWorkspace();
  const targets = (useWorkspaces().data ?? []).filter(
    ({ id, role }) => id !== open.id && role !== "reviewer",
  );
  const [first] = targets;
  if (open.role !== "owner" || !first) return null;
  return (
    <>
      <Button aria-label="Move to another workspace" onClick={() => setOpen(true)}>
        Move
      </Button>
      {isOpen && <MoveDialog task={task} targets={targets} first={first} onClose={() => setOpen(false)} />}
    </>
  );
}
