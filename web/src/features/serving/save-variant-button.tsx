import { SaveOutlined } from "@ant-design/icons";
import { hasText, variantTitle } from "@domain/prompts/prompt.ts";
import type { RunPromptInput } from "@contract/runs/run-prompt.ts";
import { Button, Drawer, Flex } from "antd";
import { useId, useState, type ReactNode } from "react";
import { useSavePrompt } from "@/data/serving/mutations.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { datedName } from "@/ui/text/dated-name.ts";
import { IconButton } from "@/ui/controls/icon-button.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import { DraftForm } from "@/ui/drafts/draft-form.tsx";
import { useForgetDraft } from "@/ui/drafts/draft-storage.ts";
import { SaveFields, type SaveValues } from "./save-fields.tsx";

interface Props {
  variant: Variant;
  /** The variant as a run would send it. */
  prompt: RunPromptInput["prompt"];
}

function SaveDrawer({ variant, prompt, onClose }: Props & { onClose: () => void }): ReactNode {
  const [defaultName] = useState(() => datedName(variantTitle(variant.position)));
  const save = useSavePrompt(variant.id);
  const toast = useToast();
  const formId = useId();
  const draft = `save-prompt.${variant.id}`;
  const forgetDraft = useForgetDraft(draft);
  useReturnFocus();

  function submit(values: SaveValues): void {
    if (save.isPending) return;
    const { provider, model, functions, tool_results, max_steps, messages, parameters, output_schema } =
      prompt;
    const config = { provider, model, functions, tool_results, max_steps };
    save.mutate(
      { ...values, messages, parameters, output_schema, config, task_id: variant.task_id },
      {
        onSuccess: ({ id }) => {
          const link = { to: `/saved-prompts?savedPromptId=${id}`, label: "Open" };
          toast({ type: "success", message: "Prompt saved successfully", link });
          onClose();
        },
      },
    );
  }

  function cancel(): void {
    forgetDraft();
    onClose();
  }

  const footer = (
    <Flex justify="flex-end" gap={8}>
      <Button onClick={cancel}>Cancel</Button>
      <Button type="primary" htmlType="submit" form={formId} loading={save.isPending}>
        Save
      </Button>
    </Flex>
  );
  return (
    <Drawer open title="Save Prompt" size={420} footer={footer} onClose={onClose}>
      <DraftForm<SaveValues>
        draft={draft}
        name={formId}
        layout="vertical"
        requiredMark={false}
        onFinish={submit}
      >
        <SaveFields defaultName={defaultName} prompt={variant} />
      </DraftForm>
    </Drawer>
  );
}

export function SaveVariantButton(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const toast = useToast();

  function open(): void {
    if (!hasText(props.variant)) {
      toast({ type: "warning", message: "Please add at least one message with content before saving." });
    } else {
      setOpen(true);
    }
  }

  return (
    <>
      <IconButton label="Save" icon={<SaveOutlined />} onClick={open} />
      {isOpen && <SaveDrawer {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
