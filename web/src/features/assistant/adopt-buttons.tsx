import { variantLabel, type Message } from "@domain/prompt.ts";
import { Button, Tooltip } from "antd";
import type { ReactNode } from "react";
import { useAdoptPrompt, type Adoption, type PromptSettings } from "@/data/assistant/adopt-prompt.ts";
import type { Variant } from "@/data/variants/variant.ts";
import { useToast } from "@/ui/use-toast.tsx";

interface Props {
  taskId: string;
  messages: Message[];
  /** The variant that can be replaced, if there is one. */
  target: Variant | undefined;
  /** Of a new variant. */
  settings: PromptSettings;
  /** Why no variant can be added. */
  noRoom?: string | false;
  disabled?: boolean;
  onAdopted: (variantId: string) => void;
}

export function AdoptButtons({
  taskId,
  messages,
  target,
  settings,
  noRoom = false,
  disabled = false,
  onAdopted,
}: Props): ReactNode {
  const { mutate, isPending } = useAdoptPrompt(taskId);
  const toast = useToast();
  const name = `Prompt ${variantLabel(target?.position ?? 0)}`;

  function adopt(adoption: Adoption, message: string): void {
    mutate(adoption, {
      onSuccess: (variantId) => {
        toast({ type: "success", message });
        onAdopted(variantId);
      },
    });
  }

  return (
    <>
      {target && (
        <Button
          disabled={disabled || isPending}
          onClick={() =>
            adopt({ messages, replace: target.id }, `Replaced ${name} with AI-generated content`)
          }
        >
          Replace {name}
        </Button>
      )}
      <Tooltip title={noRoom}>
        <Button
          type="primary"
          disabled={disabled || isPending || noRoom !== false}
          onClick={() => adopt({ messages, addWith: settings }, "Added AI-generated prompt as new variant")}
        >
          Add as New Variant
        </Button>
      </Tooltip>
    </>
  );
}
