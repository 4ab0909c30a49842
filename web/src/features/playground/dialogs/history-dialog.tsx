import { effectiveFormat, type StoredFormat } from "@domain/prompts/effective-format.ts";
import { HistoryOutlined } from "@ant-design/icons";
import { variantLabel } from "@domain/prompts/prompt.ts";
import { Button, Modal } from "antd";
import { useState, type ReactNode } from "react";
import { withMessageIds, type Variant } from "@/data/tasks/variants/variant.ts";
import {
  useRestoreVersion,
  useVersionPrompt,
  useVersions,
  type Version,
  type VersionPrompt,
} from "@/data/tasks/variants/versions.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { comparePrompts } from "@/ui/prompts/prompt-text.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { followingTask } from "@/ui/prompts/response-format.ts";
import { TextDiff } from "@/ui/text/text-diff.tsx";
import { useReturnFocus } from "@/ui/dialogs/use-return-focus.ts";
import { useToast } from "@/ui/states/use-toast.tsx";
import { useByline } from "@/data/workspaces/authors.ts";
import styles from "./dialogs.module.css";

interface Props {
  variant: Variant;
  taskFormat: StoredFormat;
  onClose: () => void;
}

function Comparison(props: Props & { number: number; prompt: VersionPrompt }): ReactNode {
  const { variant, taskFormat, number, prompt, onClose } = props;
  const restore = useRestoreVersion(variant);
  const toast = useToast();
  const parts = comparePrompts(prompt, { ...variant, ...effectiveFormat(variant, taskFormat) });
  const isSame = parts.every(({ before, after }) => before === after);

  function onRestored(): void {
    toast({ type: "success", message: `Restored version ${number}` });
    onClose();
  }

  return (
    <>
      <header>
        <span>
          {isSame ? "Same as the current prompt" : `Changes from version ${number} to the current prompt`}
        </span>
        <Button
          type="primary"
          disabled={isSame && !restore.isPending}
          loading={restore.isPending}
          onClick={() =>
            restore.mutate(withMessageIds(followingTask(prompt, taskFormat)), { onSuccess: onRestored })
          }
        >
          Restore version {number}
        </Button>
      </header>
      {parts
        .filter(({ title, before, after }) => title === "Messages" || before !== after)
        .map(({ title, ...texts }) => (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            <TextDiff {...texts} />
          </section>
        ))}
    </>
  );
}

function VersionView({ version, ...props }: Props & { version: Version }): ReactNode {
  const query = useVersionPrompt(version.id);
  return (
    <div className={styles.comparison}>
      <Loaded query={query} failure="Failed to fetch the version">
        {(prompt) => <Comparison {...props} number={version.version} prompt={prompt} />}
      </Loaded>
    </div>
  );
}

function Versions({ versions, ...props }: Props & { versions: Version[] }): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  const byline = useByline();
  const chosen = versions.find(({ id }) => id === chosenId) ?? versions[0];
  if (!chosen) {
    return (
      <EmptyState
        icon={<HistoryOutlined />}
        title="No versions yet"
        hint="Each time you run a changed prompt, it is kept here as a new version."
      />
    );
  }
  return (
    <div className={styles.history}>
      <ul aria-label="Versions">
        {versions.map(({ id, version, created_at, created_by }) => (
          <li key={id}>
            <button type="button" aria-current={id === chosen.id} onClick={() => setChosenId(id)}>
              <strong>Version {version}</strong>{" "}
              <span>
                <RelativeTime at={created_at} />
                {byline(created_by)}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <VersionView {...props} version={chosen} />
    </div>
  );
}

export function HistoryDialog(props: Props): ReactNode {
  const query = useVersions(props.variant.id);
  useReturnFocus();
  return (
    <Modal
      open
      title={`History of Prompt ${variantLabel(props.variant.position)}`}
      width={880}
      footer={null}
      onCancel={props.onClose}
    >
      <Loaded query={query} failure="Failed to fetch the versions">
        {(versions) => <Versions {...props} versions={versions} />}
      </Loaded>
    </Modal>
  );
}
