import { CaretRightFilled } from "@ant-design/icons";
import type { RowValues } from "@domain/prompts/prompt.ts";
import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { valueOf } from "@domain/prompts/template.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { fileTypeOf, readVariables } from "@domain/prompts/variable.ts";
import { Button, Form } from "antd";
import type { ReactNode } from "react";
import { apiEndpoint } from "@/data/api.ts";
import { useTaskDataset } from "@/data/datasets/queries.ts";
import { useRunSavedPrompt } from "@/data/serving/mutations.ts";
import { useTask } from "@/data/tasks/queries.ts";
import { CodeSamples } from "@/ui/code-samples/code-samples.tsx";
import { PromptOutput } from "@/ui/prompts/prompt-output.tsx";
import { useStream } from "@/ui/prompts/use-stream.ts";
import { type RowField, RowFields } from "@/ui/editors/row-fields.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useTypedText } from "@/ui/drafts/use-typed-text.ts";
import styles from "./saved-prompts.module.css";

/** Its task tells whether `{user.name}` is a value of its own or a path into `user`. */
function useFields({ variables, variable_types, task_id }: SavedPrompt): RowField[] {
  const task = useTask(task_id ?? "").data;
  const columns = useTaskDataset(task)?.columns;
  return inputColumns(variables, columns, readVariables(task?.variables)).map(({ name, type, paths }) => ({
    name,
    type: fileTypeOf(name.normalize(), variable_types) ?? (paths.length > 0 ? type : undefined),
  }));
}

/** The inputs, the answer, and code that sends the same inputs. */
export function Runner({ saved }: { saved: SavedPrompt }): ReactNode {
  const { value: typed, set: setTyped } = useTypedText<RowValues>(`try.${saved.id}`, {});
  const stream = useStream();
  const call = useRunSavedPrompt(saved);
  const fields = useFields(saved);
  const values = Object.fromEntries(fields.map(({ name }) => [name, valueOf(typed, name) ?? ""]));

  function run(): void {
    if (call.isPending) return;
    call.mutate({ values, listener: stream.open() });
  }

  return (
    <div className={styles.halves}>
      <Section title="Try it">
        <Form layout="vertical" requiredMark={false} onFinish={run}>
          <RowFields
            fields={fields}
            values={typed}
            showProblems={false}
            autoFocus={false}
            onChange={setTyped}
          />
          <Button
            type="primary"
            htmlType="submit"
            loading={call.isPending}
            icon={<CaretRightFilled aria-hidden />}
          >
            Run
          </Button>
        </Form>
        {!call.isIdle && (
          <section aria-label="Output" className={styles.output}>
            {call.data && call.data.version !== saved.version && (
              <span className={styles.quiet}>From version {call.data.version}</span>
            )}
            <PromptOutput {...stream.progress} answer={call.data} error={call.error?.message} />
          </section>
        )}
      </Section>
      <Section
        title="Call it from your code"
        hint={`Runs the live version. ?version=${saved.version} pins this one.`}
      >
        <CodeSamples
          url={`${apiEndpoint()}/prompts/saved/${saved.id}/run`}
          body={values}
          client={{ baseUrl: `${apiEndpoint()}/v1`, model: `prompt:${saved.id}`, variables: values }}
        />
      </Section>
    </div>
  );
}
