import type { Workspace } from "@contract/workspaces/workspace.ts";
import { useEffect, useEffectEvent, useState, useSyncExternalStore, type ReactNode } from "react";
import { type Location, useLocation } from "react-router-dom";
import { isId } from "@/data/tables.ts";
import { chosenWorkspace } from "@/data/workspaces/chosen.ts";
import {
  enterPersonalWorkspace,
  enterWorkspace,
  OpenWorkspace,
  usePlace,
  useWorkspaces,
} from "@/data/workspaces/queries.ts";
import { CanEdit } from "@/ui/controls/editing.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";

/** The task, run, saved prompt or workspace that an address is about. */
export function objectIn({ pathname, search }: Location): string | undefined {
  return [...pathname.split("/"), ...new URLSearchParams(search).values()].find(isId);
}

/** Opens the workspace of whatever the address names. Answers whether that is done. */
function useFollowAddress(hasTeams: boolean, open: Workspace | undefined): boolean {
  const location = useLocation();
  const objectId = hasTeams ? objectIn(location) : undefined;
  const { data: place, isLoading } = usePlace(objectId);
  const { workspace_id: id, personal = false } = place ?? {};
  useEffect(() => {
    if (id) void enterWorkspace({ id, personal });
  }, [objectId, id, personal]);
  return !isLoading && (id === undefined || id === open?.id);
}

/** Shows its children once it is known which workspace is open, and afresh in each other one. */
export function WorkspaceGate({ children }: { children: ReactNode }): ReactNode {
  const query = useWorkspaces();
  const chosenId = useSyncExternalStore(chosenWorkspace.subscribe, chosenWorkspace.get);
  const open = query.data?.find(({ id, personal }) => (chosenId ? id === chosenId : personal));
  const hasArrived = useFollowAddress((query.data?.length ?? 0) > 1, open);
  // Later addresses do not wait, so that moving about inside a workspace never blanks the screen.
  const [isShown, setShown] = useState(false);
  if (!isShown && open && hasArrived) setShown(true);

  const toast = useToast();
  const isShutOut = chosenId !== undefined && query.isSuccess && !query.isFetching && !open;
  const goHome = useEffectEvent(() => {
    toast({
      type: "warning",
      message: "You are no longer a member of that workspace. This is your personal one.",
    });
    void enterPersonalWorkspace();
  });
  useEffect(() => {
    if (isShutOut) goHome();
  }, [isShutOut]);

  if (query.isLoadingError) return <LoadError title="Failed to fetch your workspaces" query={query} />;
  if (!open || !isShown) return <Loading />;
  return (
    <OpenWorkspace key={open.id} value={open}>
      <CanEdit value={open.role !== "reviewer"}>{children}</CanEdit>
    </OpenWorkspace>
  );
}
