import { toolsOf } from "@contract/tasks/tool-fields.ts";
import type { ConfigSummary } from "@domain/runs/run-summary.ts";
import type { Session } from "@contract/runs/session.ts";
import { Button } from "antd";
import { useState, type ReactNode } from "react";
import { useNavigate, useSearchParams } from "react-router-dom";
import { useSavePrompt } from "@/data/serving/mutations.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { SaveFields, type SaveValues } from "./save-fields.tsx";

export function SaveConfigButton({
  config,
  session,
}: {
  config: ConfigSummary;
  session: Session;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const save = useSavePrompt();
  const navigate = useNavigate();
  const [address] = useSearchParams();
  const toast = useToast();
  // The playground labels its prompts with letters alone.
  const name = /^[A-Z]{1,2}$/.test(config.label) ? `Prompt ${config.label}` : config.label;
  const prompt = session.prompts.find(({ id }) => id === config.prompt_id);

  function onSaved({ id }: { id: string }): void {
    toast({ type: "success", message: "Prompt saved successfully" });
    void navigate(`/saved-prompts?savedPromptId=${id}`);
  }

  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        Save
      </Button>
      {isOpen && (
        <FormDialog<SaveValues>
          subject={config.id}
          title="Save prompt for usage"
          submitLabel="Save"
          isPending={save.isPending}
          onSubmit={(values) =>
            save.mutate({ ...values, config_id: config.id, task_id: session.task_id }, { onSuccess: onSaved })
          }
          onClose={() => setOpen(false)}
        >
          <SaveFields
            defaultName={`${name} - saved`}
            prompt={{ messages: prompt?.messages ?? [], tools: toolsOf(prompt ?? {}) }}
            defaultId={address.get("savedPromptId")}
          />
        </FormDialog>
      )}
    </>
  );
}
