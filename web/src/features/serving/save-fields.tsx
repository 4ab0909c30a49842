import { calledPrompt } from "@contract/serving/caller-warnings.ts";
import { LONGEST_TITLE, type SavePromptInput } from "@contract/serving/saved-prompt.ts";
import { type CalledPrompt, callerWarning } from "@domain/prompts/caller-warning.ts";
import { hasResults } from "@domain/prompts/tool.ts";
import { Alert, Checkbox, Form, Input, Select } from "antd";
import type { ReactNode } from "react";
import { useSavedPrompts } from "@/data/serving/queries.ts";
import { BREAKS_CALLERS } from "@/ui/prompts/use-confirm-go-live.ts";
import { Loading } from "@/ui/states/loading.tsx";

export type SaveValues = Pick<SavePromptInput, "id" | "prompt_title" | "make_live" | "selection_reason">;

interface Props {
  defaultName: string;
  /** Of the prompt that is being saved. */
  prompt: CalledPrompt;
  /** The saved prompt that gets a new version, unless the user chooses otherwise. */
  defaultId?: string | null;
}

/** The name, and whether this is a new saved prompt or the next version of one. It goes inside a vertical Form. */
export function SaveFields({ defaultName, prompt, defaultId }: Props): ReactNode {
  const form = Form.useFormInstance<SaveValues>();
  const { data: all = [], error, isPending } = useSavedPrompts();
  const targetId = Form.useWatch("id", form);
  const target = all.find(({ id }) => id === targetId);

  const warning = target && callerWarning(calledPrompt(target), prompt);

  function choose(chosenId: string | undefined): void {
    const chosen = all.find(({ id }) => id === chosenId);
    form.setFieldsValue({
      prompt_title: chosen?.prompt_title ?? defaultName,
      make_live: !chosen || !callerWarning(calledPrompt(chosen), prompt),
    });
  }

  if (defaultId && isPending) return <Loading />;
  const initial = all.find(({ id }) => id === defaultId);
  return (
    <>
      {hasResults(prompt.tools) && (
        <Alert
          type="info"
          showIcon
          style={{ marginBottom: 16 }}
          title="Its tools will answer with the results that are written here. To get the calls in your own code, clear those results first."
        />
      )}
      <Form.Item
        name="prompt_title"
        label="Prompt name"
        initialValue={initial?.prompt_title ?? defaultName}
        rules={[{ required: true, whitespace: true, message: "Please enter a name" }]}
      >
        <Input autoFocus maxLength={LONGEST_TITLE} onFocus={(event) => event.target.select()} />
      </Form.Item>
      <Form.Item
        name="id"
        label="Save as"
        initialValue={initial?.id}
        extra={
          error
            ? `Failed to fetch saved prompts: ${error.message}`
            : "Choose a saved prompt to add a version under its id."
        }
      >
        <Select<string | undefined>
          allowClear
          showSearch={{ optionFilterProp: "label" }}
          placeholder="A new saved prompt"
          loading={isPending}
          notFoundContent={
            all.length === 0 ? "No saved prompts yet" : "No prompts found matching your search"
          }
          options={all.map(({ id, prompt_title, latest_version }) => ({
            value: id,
            label: `Version ${latest_version + 1} of ${prompt_title}`,
          }))}
          onChange={choose}
        />
      </Form.Item>
      {target && (
        <Form.Item
          name="make_live"
          valuePropName="checked"
          initialValue={!warning}
          extra={`Callers get the live version, which is now version ${target.version}.`}
        >
          <Checkbox>Make it live</Checkbox>
        </Form.Item>
      )}
      {warning && (
        <Form.Item>
          <Alert
            showIcon
            type="warning"
            title={BREAKS_CALLERS}
            description={`${warning} Save it without making it live, and update the callers first.`}
          />
        </Form.Item>
      )}
      <Form.Item name="selection_reason" label="Why this one? (optional)">
        <Input.TextArea autoSize={{ minRows: 2, maxRows: 6 }} maxLength={10_000} />
      </Form.Item>
    </>
  );
}
