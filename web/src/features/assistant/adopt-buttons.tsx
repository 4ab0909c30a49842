import { variantTitle, type Message } from "@domain/prompts/prompt.ts";
import { Button, Popconfirm, Tooltip } from "antd";
import type { ReactNode } from "react";
import { useAdoptPrompt, type Adoption, type PromptSettings } from "@/data/assistant/adopt-prompt.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { useToast } from "@/ui/states/use-toast.tsx";

interface Props {
  taskId: string;
  messages: Message[];
  /** The variant that can be replaced, if there is one. */
  target: Variant | undefined;
  /** Of a new variant. */
  settings: PromptSettings;
  /** The messages were tested with these settings, so a replaced variant takes them too. */
  tested?: boolean;
  /** The variant has changed since the messages were written from it. */
  isTargetEdited: boolean;
  /** Why no variant can be added. */
  noRoom?: string | false;
  disabled?: boolean;
  addLabel?: string;
  addedName?: string;
  isAdvised?: boolean;
  onAdopted: (variantId: string) => void;
}

export function AdoptButtons({
  taskId,
  messages,
  target,
  settings,
  tested = false,
  isTargetEdited,
  noRoom = false,
  disabled = false,
  addLabel = "Add as New Variant",
  addedName,
  isAdvised = true,
  onAdopted,
}: Props): ReactNode {
  const { mutate, isPending } = useAdoptPrompt(taskId);
  const toast = useToast();
  const name = variantTitle(target?.position ?? 0);

  function adopt(adoption: Adoption, message: string): void {
    mutate(adoption, {
      onSuccess: (variantId) => {
        toast({ type: "success", message });
        onAdopted(variantId);
      },
    });
  }

  function replace({ id, revision }: Variant): void {
    adopt(
      { messages, replace: id, revision, ...(tested && { settings }) },
      `Replaced ${name} with AI-generated content`,
    );
  }

  return (
    <>
      {target && (
        <Popconfirm
          disabled={!isTargetEdited}
          title={`${name} has changed since ${tested ? "this session" : "this draft"}`}
          description={
            <div style={{ maxWidth: 320 }}>
              The rewrite does not have those edits. Replacing moves them to the prompt&apos;s history. To
              keep both, add a new variant.
            </div>
          }
          okText="Replace anyway"
          onConfirm={() => replace(target)}
        >
          <Button disabled={disabled || isPending} onClick={() => !isTargetEdited && replace(target)}>
            Replace {name}
          </Button>
        </Popconfirm>
      )}
      <Tooltip title={noRoom}>
        <Button
          type={isAdvised ? "primary" : "default"}
          disabled={disabled || isPending || noRoom !== false}
          onClick={() =>
            adopt(
              { messages, addWith: settings, name: addedName },
              "Added AI-generated prompt as new variant",
            )
          }
        >
          {addLabel}
        </Button>
      </Tooltip>
    </>
  );
}
