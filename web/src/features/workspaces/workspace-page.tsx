import { FileSearchOutlined } from "@ant-design/icons";
import { WORKSPACE_NAME_LENGTH } from "@contract/workspaces/workspace.ts";
import type { ReactNode } from "react";
import { useParams } from "react-router-dom";
import { useRenameWorkspace } from "@/data/workspaces/mutations.ts";
import { useWorkspace, useWorkspaces } from "@/data/workspaces/queries.ts";
import { InlineText } from "@/ui/controls/inline-text.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { InvitationsSection } from "./invitations-section.tsx";
import { DeleteWorkspaceButton, LeaveWorkspaceButton } from "./leaving.tsx";
import { MembersSection } from "./members-section.tsx";
import { SpendingSection } from "./spending-section.tsx";
import styles from "./workspaces.module.css";

function OtherWorkspace({ id }: { id: string | undefined }): ReactNode {
  const isOpening = useWorkspaces().data?.some((workspace) => workspace.id === id);
  return (
    <>
      <PageHeader title="Workspace" />
      {isOpening ? (
        <Loading />
      ) : (
        <EmptyState
          icon={<FileSearchOutlined />}
          title="Workspace not found"
          hint="It may have been deleted, or you are not a member."
        >
          <LinkButton to="/tasks">Back to Tasks</LinkButton>
        </EmptyState>
      )}
    </>
  );
}

export function WorkspacePage(): ReactNode {
  const { workspaceId } = useParams();
  const { id, name, role, personal } = useWorkspace();
  const rename = useRenameWorkspace();
  if (workspaceId !== id) return <OtherWorkspace id={workspaceId} />;

  const ownsTeam = role === "owner" && !personal;
  const heading = ownsTeam && (
    <InlineText
      isName
      label="Workspace name"
      subject={id}
      value={name}
      maxLength={WORKSPACE_NAME_LENGTH}
      onCommit={rename.mutateAsync}
    />
  );
  return (
    <div className={styles.page}>
      <PageHeader title={name} heading={heading}>
        <LinkButton to="/apikeys">Provider Keys</LinkButton>
        {!personal && <LeaveWorkspaceButton />}
        {ownsTeam && <DeleteWorkspaceButton />}
      </PageHeader>
      {!personal && <MembersSection />}
      {ownsTeam && <InvitationsSection />}
      <SpendingSection />
    </div>
  );
}
