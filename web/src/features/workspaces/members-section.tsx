import type { Member } from "@contract/workspaces/workspace.ts";
import type { Role } from "@domain/workspaces/roles.ts";
import { Button, Select, Tag } from "antd";
import type { ReactNode } from "react";
import { useSession } from "@/data/accounts/sign-in/session.ts";
import { useMembers, useRemoveMember, useSetRole } from "@/data/workspaces/members.ts";
import { useWorkspace } from "@/data/workspaces/queries.ts";
import { useConfirmDelete } from "@/ui/dialogs/use-confirm-delete.ts";
import { Section } from "@/ui/layout/section.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { ROLE_NAMES, ROLE_OPTIONS } from "./roles.ts";
import styles from "./workspaces.module.css";

function OwnersControls({ member, isSelf }: { member: Member; isSelf: boolean }): ReactNode {
  const setRole = useSetRole(member.user_id);
  const remove = useRemoveMember(member.user_id);
  const confirm = useConfirmDelete();

  function changeRole(role: Role): void {
    if (!isSelf) {
      setRole.mutate(role);
      return;
    }
    confirm({
      title: "Stop being an owner?",
      question: "Only another owner can undo this. The invitations that you sent end too.",
      okText: "Step down",
      onConfirm: () => setRole.mutate(role),
    });
  }

  function askToRemove(): void {
    confirm({
      title: `Remove ${member.name}?`,
      question:
        "They lose access at once. What they made stays, with their name. Their tokens for this workspace end, so code that uses one will fail, and their running sessions pause.",
      okText: "Remove",
      onConfirm: () => remove.mutate(),
    });
  }

  return (
    <>
      <Select<Role>
        aria-label={`Role of ${member.name}`}
        className={styles.role}
        options={ROLE_OPTIONS}
        value={setRole.isPending ? setRole.variables : member.role}
        loading={setRole.isPending}
        onChange={changeRole}
      />
      <Button disabled={isSelf} loading={remove.isPending} onClick={askToRemove}>
        Remove
      </Button>
    </>
  );
}

export function MembersSection(): ReactNode {
  const isOwner = useWorkspace().role === "owner";
  const ownId = useSession().user?.id;
  return (
    <Section
      title="Members"
      hint="An owner manages members and keys. An editor builds and runs. A reviewer reads, grades and comments."
    >
      <Loaded query={useMembers()} failure="Failed to fetch the members">
        {(members) => (
          <ul className={styles.people}>
            {members.map((member) => (
              <li key={member.user_id} aria-label={member.email}>
                <div className={styles.person}>
                  {member.name} {member.user_id === ownId && <Tag>You</Tag>}
                  {member.name !== member.email && <small>{member.email}</small>}
                </div>
                {isOwner ? (
                  <OwnersControls member={member} isSelf={member.user_id === ownId} />
                ) : (
                  ROLE_NAMES[member.role]
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
