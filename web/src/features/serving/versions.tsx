import { calledPrompt } from "@contract/serving/caller-warnings.ts";
import type { SavedPrompt, SavedVersion } from "@contract/serving/saved-prompt.ts";
import { callerWarning } from "@domain/prompts/caller-warning.ts";
import { Button, Table, Tag } from "antd";
import type { ReactNode } from "react";
import { useUpdateSavedPrompt } from "@/data/serving/mutations.ts";
import { useSavedVersions } from "@/data/serving/queries.ts";
import { Loaded } from "@/ui/states/loaded.tsx";
import { comparePrompts } from "@/ui/prompts/prompt-text.ts";
import { useConfirmGoLive } from "@/ui/prompts/use-confirm-go-live.ts";
import { RelativeTime } from "@/ui/text/relative-time.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { TextDiff } from "@/ui/text/text-diff.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { useByline } from "@/data/workspaces/authors.ts";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { MeasuredScore } from "./measured-score.tsx";
import styles from "./saved-prompts.module.css";
import { toStoredPrompt } from "./stored-prompt.ts";

/** What callers would see change if this version went live. */
function Changes({ live, other }: { live: SavedVersion; other: SavedVersion }): ReactNode {
  const parts = comparePrompts(toStoredPrompt(live), toStoredPrompt(other));
  const changed = parts.filter(({ before, after }) => before !== after);
  return (
    <div className={styles.changes}>
      {other.selection_reason && <span>{other.selection_reason}</span>}
      <span className={styles.quiet}>
        {changed.length === 0
          ? "Same as the live version"
          : `Changes from the live version to version ${other.version}`}
      </span>
      {changed.map(({ title, before, after }) => (
        <section key={title} aria-label={title}>
          <h3>{title}</h3>
          <TextDiff before={before} after={after} />
        </section>
      ))}
    </div>
  );
}

export function Versions({ saved }: { saved: SavedPrompt }): ReactNode {
  const query = useSavedVersions(saved.id);
  const update = useUpdateSavedPrompt(saved.id);
  const toast = useToast();
  const byline = useByline();
  const confirmGoLive = useConfirmGoLive();

  function liveControl(other: SavedVersion): ReactNode {
    const { version } = other;
    if (version === saved.version) return <Tag color="green">Live</Tag>;
    const onSuccess = (): void => toast({ type: "success", message: `Version ${version} is live` });
    return (
      <EditorsOnly>
        <Button
          size="small"
          loading={update.isPending && update.variables.live_version === version}
          onClick={() =>
            confirmGoLive(callerWarning(calledPrompt(saved), calledPrompt(other)), () =>
              update.mutate({ live_version: version }, { onSuccess }),
            )
          }
        >
          {version < saved.version ? "Roll back" : "Make live"}
        </Button>
      </EditorsOnly>
    );
  }

  return (
    <Section title="Versions" hint="Saving over this prompt adds a version. Callers get the live one.">
      <Loaded query={query} failure="Failed to fetch the versions">
        {(versions) => (
          <Table<SavedVersion>
            rowKey="version"
            size="small"
            dataSource={versions}
            scroll={{ x: 600 }}
            pagination={{ pageSize: 10, hideOnSinglePage: true, showSizeChanger: false }}
            expandable={{
              rowExpandable: ({ version }) => version !== saved.version,
              expandedRowRender: (other) => <Changes live={saved} other={other} />,
            }}
            columns={[
              { title: "Version", render: (_, { version }) => `Version ${version}` },
              { title: "Model", render: (_, { config }) => config.model },
              { title: "Score", render: (_, { measured }) => <MeasuredScore measured={measured} /> },
              {
                title: "Saved",
                render: (_, { created_at, created_by }) => (
                  <>
                    <RelativeTime at={created_at} />
                    {byline(created_by)}
                  </>
                ),
              },
              {
                title: "Status",
                align: "right",
                width: 110,
                fixed: "right",
                render: (_, version) => liveControl(version),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
