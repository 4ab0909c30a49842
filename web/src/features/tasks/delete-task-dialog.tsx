import type { TaskContents } from "@domain/tasks/task-contents.ts";
import { Alert, Flex } from "antd";
import type { ReactNode } from "react";
import { useTaskContents } from "@/data/tasks/queries.ts";
import { RemovalDialog } from "@/ui/dialogs/removal-dialog.tsx";
import { countOf } from "@/ui/text/count-of.ts";
import { listOf, quoted } from "@/ui/text/list-of.ts";

function Consequences({ contents }: { contents: TaskContents }): ReactNode {
  const { prompts, kpis, sessions, running, samples, dataset_name, dataset_users, saved_prompts } = contents;
  const isShared = dataset_users.length > 0;
  const going = [
    prompts > 0 && countOf(prompts, "prompt"),
    kpis > 0 && countOf(kpis, "KPI"),
    samples > 0 && !isShared && countOf(samples, "sample"),
    sessions > 0 && `${countOf(sessions, "evaluation session")} with all results and grades`,
  ].filter((part) => part !== false);

  return (
    <Flex vertical gap={12}>
      <div>Are you sure you want to delete this task? This action cannot be undone.</div>
      {going.length > 0 && <div>Deleted with it: {listOf(going)}.</div>}
      {running > 0 && (
        <Alert type="warning" showIcon title={`This stops ${countOf(running, "session")} in progress.`} />
      )}
      {contents.deployed && (
        <Alert
          type="warning"
          showIcon
          title="A prompt of this task is deployed. Calls that run the task will fail."
        />
      )}
      {isShared && (
        <div>
          Its dataset {quoted(dataset_name)} stays, because it is used by {listOf(dataset_users.map(quoted))}.
        </div>
      )}
      {saved_prompts > 0 && <div>{countOf(saved_prompts, "saved prompt")} from it will keep working.</div>}
    </Flex>
  );
}

interface Props {
  task: { id: string; name: string };
  onConfirm: () => void;
  onClose: () => void;
}

export function DeleteTaskDialog({ task, ...dialog }: Props): ReactNode {
  return (
    <RemovalDialog title={`Delete ${quoted(task.name)}`} query={useTaskContents(task.id)} {...dialog}>
      {(contents) =>
        contents ? <Consequences contents={contents} /> : "This task has been deleted already."
      }
    </RemovalDialog>
  );
}
