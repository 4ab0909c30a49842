import type { StoredFormat } from "@domain/prompts/effective-format.ts";
import { FolderOpenOutlined } from "@ant-design/icons";
import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { truncate } from "@domain/text.ts";
import { useState, type ReactNode } from "react";
import { useSavedPrompts } from "@/data/serving/queries.ts";
import { withMessageIds, type Variant } from "@/data/tasks/variants/variant.ts";
import { useRestoreVersion } from "@/data/tasks/variants/versions.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { NameSearch } from "@/ui/controls/name-search.tsx";
import { PickerDialog } from "@/ui/dialogs/picker-dialog.tsx";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { followingTask } from "@/ui/prompts/response-format.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import { toStoredPrompt } from "./stored-prompt.ts";

const MOST_SHOWN = { recent: 5, matches: 10 };
const PREVIEW_LENGTH = 100;

function Picker({
  onChoose,
  onClose,
}: {
  onChoose: (saved: SavedPrompt) => void;
  onClose: () => void;
}): ReactNode {
  const query = useSavedPrompts();
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = (query.data ?? []).filter(({ prompt_title, messages }) =>
    [prompt_title, ...messages.map(({ content }) => content)].some((text) =>
      text.toLowerCase().includes(wanted),
    ),
  );
  const shown = found.slice(0, wanted ? MOST_SHOWN.matches : MOST_SHOWN.recent);
  const nothingFound = query.data?.length ? "No prompts found matching your search" : "No saved prompts yet";
  const notLoaded = query.error ? "" : "Loading saved prompts...";

  return (
    <PickerDialog
      title="Load Prompt"
      emptyText={query.data ? nothingFound : notLoaded}
      choices={shown.map(({ id, prompt_title, version, config, updated_at, messages }) => ({
        id,
        title: prompt_title,
        detail: (
          <span>
            Version {version} · {config.model} · <RelativeTime at={updated_at} />
            <br />
            {truncate(messages.map(({ content }) => content).join(" "), PREVIEW_LENGTH)}
          </span>
        ),
      }))}
      onChoose={(chosenId) => {
        const chosen = found.find(({ id }) => id === chosenId);
        if (chosen) onChoose(chosen);
      }}
      onClose={onClose}
    >
      <NameSearch label="Search saved prompts" value={search} onChange={setSearch} />
      {query.error && <LoadError title="Failed to fetch saved prompts" query={query} />}
    </PickerDialog>
  );
}

/** Puts a saved prompt's live version in the variant. What it replaces stays in the variant's history. */
export function LoadButton({
  variant,
  taskFormat,
}: {
  variant: Variant;
  taskFormat: StoredFormat;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const replace = useRestoreVersion(variant, "Failed to load the saved prompt");
  const toast = useToast();

  function load(saved: SavedPrompt): void {
    const message = `Loaded "${saved.prompt_title}". The earlier prompt is in History.`;
    replace.mutate(withMessageIds(followingTask(toStoredPrompt(saved), taskFormat)), {
      onSuccess: () => toast({ type: "success", message }),
    });
  }

  return (
    <>
      <IconButton
        label="Load"
        icon={<FolderOpenOutlined />}
        loading={replace.isPending}
        onClick={() => setOpen(true)}
      />
      {isOpen && <Picker onChoose={load} onClose={() => setOpen(false)} />}
    </>
  );
}
