import { SwapOutlined } from "@ant-design/icons";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useTasks } from "@/data/tasks/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { NameSearch } from "@/ui/controls/name-search.tsx";
import { PickerDialog } from "@/ui/dialogs/picker-dialog.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { CreateTaskButton } from "./create-task-button.tsx";

const MOST_SHOWN = 5;

function TaskPicker({ currentId, onClose }: { currentId: string; onClose: () => void }): ReactNode {
  const query = useTasks();
  const navigate = useNavigate();
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const matches = query.data?.filter(({ name }) => name.toLowerCase().includes(wanted)) ?? [];

  return (
    <PickerDialog
      title="Choose task"
      selectedId={currentId}
      emptyText={query.isPending ? "Loading tasks..." : "No tasks found."}
      choices={matches.slice(0, MOST_SHOWN).map((task) => ({
        id: task.id,
        title: task.name,
        detail: (
          <span>
            {countOf(task.variants.length, "prompt")} · Updated <RelativeTime at={task.updated_at} />
          </span>
        ),
      }))}
      footer={<CreateTaskButton suggestsName />}
      onChoose={(id) => void navigate(`/playground/${id}`)}
      onClose={onClose}
    >
      <NameSearch label="Search tasks" value={search} onChange={setSearch} />
      {query.error && <LoadError title="Error loading tasks" query={query} />}
    </PickerDialog>
  );
}

export function ChooseTaskButton({ currentId }: { currentId: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={<SwapOutlined aria-hidden />} onClick={() => setOpen(true)}>
        Choose task
      </Button>
      {isOpen && <TaskPicker currentId={currentId} onClose={() => setOpen(false)} />}
    </>
  );
}
