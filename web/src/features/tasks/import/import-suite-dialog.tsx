import { InboxOutlined } from "@ant-design/icons";
import { importChosenFiles } from "@domain/suites/chosen-files.ts";
import type { Suite } from "@domain/suites/suite.ts";
import { messageOf } from "@domain/text.ts";
import { Alert, Button, Checkbox, Flex, Modal } from "antd";
import { type ReactNode, useRef, useState } from "react";
import { useNavigate } from "react-router-dom";
import { useImportSuite } from "@/data/tasks/import-suite.ts";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Lines, SuitePreview } from "./suite-preview.tsx";

const HINT =
  "A promptfoo configuration with the files that it refers to, promptfoo's tests as CSV, or the JSON Lines of OpenAI Evals. For a suite with code, use assay import.";

interface Reading {
  files: File[];
  suite?: Suite;
  failure?: string;
}

export function ImportSuiteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [{ files, suite, failure }, setReading] = useState<Reading>({ files: [] });
  const [skips, setSkips] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const save = useImportSuite();
  const navigate = useNavigate();
  useReturnFocus();

  // Added to the earlier ones, because one choice reaches into one folder only.
  async function add(more: File[]): Promise<void> {
    const all = [...files.filter(({ name }) => !more.some((file) => file.name === name)), ...more];
    setSkips(false);
    setReading({ files: all });
    const outcome = await importChosenFiles(all).then(
      (read) => ({ suite: read }),
      (error: unknown) => ({ failure: messageOf(error) }),
    );
    setReading((now) => (now.files === all ? { files: all, ...outcome } : now));
  }

  const choose = (label: string): ReactNode => (
    <Button autoFocus onClick={() => picker.current?.click()}>
      {label}
    </Button>
  );
  const [headline = "", ...details] = failure?.split("\n") ?? [];
  const hasProblems = Boolean(suite?.problems.length);
  return (
    <Modal
      open
      title="Import a suite"
      width={680}
      okText="Create Task"
      okButtonProps={{ disabled: !suite || (hasProblems && !skips) }}
      confirmLoading={save.isPending || save.isSuccess}
      onOk={() => suite && save.mutate(suite, { onSuccess: (id) => void navigate(`/playground/${id}`) })}
      onCancel={onClose}
    >
      <input
        ref={picker}
        hidden
        multiple
        type="file"
        onChange={({ target }) => {
          void add(Array.from(target.files ?? []));
          // So that a file can be chosen again once it is mended.
          target.value = "";
        }}
      />
      {files.length === 0 ? (
        <EmptyState icon={<InboxOutlined />} title="Bring an evaluation from another tool" hint={HINT}>
          {choose("Choose files")}
        </EmptyState>
      ) : (
        <Flex vertical gap={12}>
          <Flex wrap gap={8} align="center">
            <span className="mono" style={{ flex: 1, overflowWrap: "anywhere" }}>
              {files.map(({ name }) => name).join(", ")}
            </span>
            {choose("Add files")}
            <Button onClick={() => setReading({ files: [] })}>Start again</Button>
          </Flex>
          {failure && (
            <Alert
              type="error"
              showIcon
              title={headline}
              description={details.length > 0 && <Lines lines={details} />}
            />
          )}
          {suite && <SuitePreview suite={suite} />}
          {hasProblems && (
            <Checkbox checked={skips} onChange={({ target }) => setSkips(target.checked)}>
              Import the rest without these
            </Checkbox>
          )}
        </Flex>
      )}
    </Modal>
  );
}
