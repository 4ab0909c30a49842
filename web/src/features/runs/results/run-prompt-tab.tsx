import { toolsOf } from "@contract/tasks/tool-fields.ts";
import { CaretRightFilled } from "@ant-design/icons";
import { promptVariables } from "@domain/prompts/prompt.ts";
import { Button, Form } from "antd";
import type { ReactNode } from "react";
import { useRunConfig } from "@/data/runs/mutations.ts";
import { PromptOutput } from "@/ui/prompts/prompt-output.tsx";
import { useStream } from "@/ui/prompts/use-stream.ts";
import { RowFields } from "@/ui/editors/row-fields.tsx";
import { ConfigName } from "../outputs/config-header.tsx";
import shared from "../runs.module.css";
import styles from "./results.module.css";
import { useRowForm } from "./use-row-form.ts";
import type { RunResults } from "./use-run-results.ts";

export function RunPromptTab({ results }: { results: RunResults }): ReactNode {
  const { session, configs, selected } = results;
  const prompt = session.prompts.find(({ id }) => id === selected.prompt_id);
  const form = useRowForm(
    "run-prompt",
    results,
    prompt ? promptVariables(prompt.messages, toolsOf(prompt)) : [],
  );
  const call = useRunConfig(session.id);
  const stream = useStream();
  // An answer stays under the name of the configuration that gave it.
  const answering = configs.find(({ id }) => id === call.variables?.config_id) ?? selected;

  function run(): void {
    const variable_values = form.submit();
    if (!variable_values || call.isPending) return;
    call.mutate({
      config_id: selected.id,
      variable_values,
      listener: stream.open(),
    });
  }

  return (
    <div className={styles.runPrompt}>
      <Form layout="vertical" requiredMark={false} onFinish={run}>
        <RowFields {...form.inputs} />
        <Button
          type="primary"
          htmlType="submit"
          icon={<CaretRightFilled aria-hidden />}
          loading={call.isPending}
        >
          Run
        </Button>
      </Form>
      <section aria-label="Output" className={shared.stack}>
        <ConfigName config={answering} />
        {call.isIdle ? (
          <span className={shared.quiet}>
            Try the selected configuration on new values. The answer is not scored or stored.
          </span>
        ) : (
          <PromptOutput {...stream.progress} answer={call.data} error={call.error?.message} />
        )}
      </section>
    </div>
  );
}
