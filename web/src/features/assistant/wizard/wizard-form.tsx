import { ThunderboltOutlined } from "@ant-design/icons";
import { PROMPT_REQUIRED } from "@contract/assistant/wizard.ts";
import { Alert, Button, Form, Input } from "antd";
import type { ReactNode } from "react";
import { Link, useLocation, useNavigate } from "react-router-dom";
import { useStartWizard } from "@/data/assistant/wizard/mutations.ts";
import { useWizard } from "@/data/assistant/wizard/queries.ts";
import { Section } from "@/ui/layout/section.tsx";
import { DraftForm } from "@/ui/drafts/draft-form.tsx";
import { wizardAddress } from "./addresses.ts";
import { TEMPLATES } from "./templates.ts";
import styles from "./wizard.module.css";

function Unfinished(): ReactNode {
  const latest = useWizard({}).data;
  if (!latest || latest.status === "completed") return null;
  const isRunning = latest.status === "running";
  return (
    <Alert
      showIcon
      type={isRunning ? "info" : "warning"}
      title={isRunning ? "A task is still being created." : "Your last task was not finished."}
      action={<Link to={wizardAddress(latest.id)}>Show progress</Link>}
    />
  );
}

export function WizardForm(): ReactNode {
  const [form] = Form.useForm<{ prompt: string }>();
  const earlierText: unknown = useLocation().state;
  const navigate = useNavigate();
  const start = useStartWizard();

  return (
    <>
      <Unfinished />
      <Section
        title="From one text to a tested prompt"
        hint="You get a task with two prompts, goals, samples and a finished evaluation."
      >
        <DraftForm
          draft="wizard"
          isNew
          form={form}
          layout="vertical"
          requiredMark={false}
          disabled={start.isPending}
          initialValues={{ prompt: typeof earlierText === "string" ? earlierText : "" }}
          onFinish={({ prompt }) =>
            start.mutate(prompt, { onSuccess: ({ id }) => void navigate(wizardAddress(id)) })
          }
        >
          <Form.Item
            name="prompt"
            label="Prompt or description"
            extra="Use {variable} placeholders for what changes from call to call. A ready prompt is tested as you typed it."
            rules={[{ required: true, whitespace: true, message: PROMPT_REQUIRED }]}
          >
            <Input.TextArea
              autoSize={{ minRows: 7, maxRows: 18 }}
              placeholder="Paste a prompt, or describe what you need one for"
            />
          </Form.Item>
          <div role="group" aria-label="Templates" className={styles.templates}>
            {TEMPLATES.map(({ name, hint, prompt }) => (
              <Button key={name} className={styles.template} onClick={() => form.setFieldsValue({ prompt })}>
                <strong>{name}</strong>
                <span className={styles.quiet}>{hint}</span>
              </Button>
            ))}
          </div>
          <div className={styles.actions}>
            <Button
              type="primary"
              htmlType="submit"
              icon={<ThunderboltOutlined aria-hidden />}
              loading={start.isPending}
            >
              Create Task
            </Button>
          </div>
        </DraftForm>
      </Section>
    </>
  );
}
