import { FileSearchOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { useNavigate, useParams, useSearchParams } from "react-router-dom";
import { useCheckedJudges } from "@/data/runs/grading/queries.ts";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { GradingDialog } from "./grading-dialog.tsx";

/** Where a link to grade leads. It is not the results page, so that no score shows before the grading does. */
export function GradingPage(): ReactNode {
  const { sessionId = "" } = useParams();
  const name = useSearchParams()[0].get("kpi");
  const navigate = useNavigate();
  const results = `/test-results/${encodeURIComponent(sessionId)}?tab=judge`;
  return (
    <>
      <PageHeader title="Grade outputs" />
      <Loaded keepsData query={useCheckedJudges(sessionId)} failure="Failed to load the outputs to grade">
        {(judges) => {
          // A KPI may have been renamed since the link was sent.
          const judge =
            judges.find((one) => one.name === name) ?? (judges.length === 1 ? judges[0] : undefined);
          if (judge)
            return (
              <GradingDialog
                key={judge.id}
                runId={sessionId}
                judge={judge}
                onClose={() => void navigate(results)}
              />
            );
          return judges.length === 0 ? (
            <EmptyState
              icon={<FileSearchOutlined />}
              title="Nothing to grade"
              hint="The session has no judge, was deleted, or is in a workspace that you are not a member of."
            />
          ) : (
            <EmptyState icon={<FileSearchOutlined />} title="Choose a KPI to grade">
              {judges.map((one) => (
                <LinkButton key={one.id} to={`?${new URLSearchParams({ kpi: one.name })}`}>
                  {one.name}
                </LinkButton>
              ))}
            </EmptyState>
          );
        }}
      </Loaded>
    </>
  );
}
