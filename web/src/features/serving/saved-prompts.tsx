import { SaveOutlined } from "@ant-design/icons";
import type { CallFilter, SavedPrompt } from "@contract/serving/saved-prompt.ts";
import { Select } from "antd";
import { type ComponentType, type ReactNode, useRef, useState } from "react";
import { Navigate, useSearchParams } from "react-router-dom";
import { useSavedPrompts } from "@/data/serving/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { EditorsOnly } from "@/ui/controls/editing.tsx";
import { Overview } from "./overview.tsx";
import { RecentCalls } from "./recent-calls.tsx";
import { Runner } from "./runner.tsx";
import styles from "./saved-prompts.module.css";
import { Versions } from "./versions.tsx";
import { Experiments } from "./experiments.tsx";
import { Alerts, Monitoring } from "./monitoring.tsx";

function NoneChosen({ all, wasAsked }: { all: SavedPrompt[]; wasAsked: boolean }): ReactNode {
  if (!all[0]) {
    return (
      <EmptyState
        icon={<SaveOutlined />}
        title="No saved prompts yet"
        hint="Save a prompt from the playground or from a session's results, and call it from your code."
      >
        <EditorsOnly>
          <LinkButton type="primary" to="/playground">
            Open the Playground
          </LinkButton>
        </EditorsOnly>
      </EmptyState>
    );
  }
  if (!wasAsked) return <Navigate replace to={`?savedPromptId=${all[0].id}`} />;
  return (
    <EmptyState
      icon={<SaveOutlined />}
      title="Saved prompt not found"
      hint="It may have been deleted. Choose another above."
    />
  );
}

interface Props {
  /** Other features' buttons, drawn before Rename. */
  ExtraActions: ComponentType<{ saved: SavedPrompt }>;
}

function Chosen({
  saved,
  ExtraActions,
  onDeleted,
}: Props & { saved: SavedPrompt; onDeleted: () => void }): ReactNode {
  const [filter, setFilter] = useState<CallFilter>({});
  const calls = useRef<HTMLDivElement>(null);

  function showCalls(wanted: CallFilter): void {
    setFilter(wanted);
    calls.current?.scrollIntoView();
  }

  return (
    <div className={styles.page}>
      <Alerts saved={saved} onShowCalls={showCalls} />
      <Overview saved={saved} extraActions={<ExtraActions saved={saved} />} onDeleted={onDeleted} />
      <EditorsOnly>
        <Runner saved={saved} />
      </EditorsOnly>
      <Versions saved={saved} />
      <Monitoring saved={saved} />
      {saved.latest_version > 1 && <Experiments saved={saved} />}
      <div ref={calls}>
        <RecentCalls saved={saved} filter={filter} onFilter={setFilter} />
      </div>
    </div>
  );
}

export function SavedPrompts({ ExtraActions }: Props): ReactNode {
  const [address, setAddress] = useSearchParams();
  const query = useSavedPrompts();
  const all = query.data;
  const askedId = address.get("savedPromptId");
  const saved = all?.find(({ id }) => id === askedId);

  return (
    <>
      <PageHeader title="Saved Prompts">
        {all?.[0] && (
          <Select
            aria-label="Saved prompt"
            className={styles.chooser}
            showSearch={{ optionFilterProp: "label" }}
            placeholder="Select a saved prompt"
            notFoundContent="No prompts found matching your search"
            value={saved?.id}
            options={all.map(({ id, prompt_title }) => ({ value: id, label: prompt_title }))}
            onChange={(savedPromptId) => setAddress({ savedPromptId })}
          />
        )}
        <LinkButton to="/api-reference">API Reference</LinkButton>
      </PageHeader>
      {query.error && <LoadError title="Failed to fetch saved prompts" query={query} />}
      {!saved && query.isFetching && <Loading />}
      {!saved && !query.isFetching && all && <NoneChosen all={all} wasAsked={askedId !== null} />}
      {saved && (
        <Chosen
          key={saved.id}
          saved={saved}
          ExtraActions={ExtraActions}
          onDeleted={() => setAddress({}, { replace: true })}
        />
      )}
    </>
  );
}
