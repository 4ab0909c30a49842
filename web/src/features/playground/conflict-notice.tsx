import { Alert, Button, Flex } from "antd";
import type { ReactNode } from "react";
import { EditConflict } from "@/data/drafts/create-drafts.ts";
import { variantDrafts } from "@/data/tasks/variants/drafts.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { useChangedBy } from "@/data/workspaces/authors.ts";

export function ConflictNotice({ variant }: { variant: Variant }): ReactNode {
  const error = variantDrafts.useError(variant.id);
  const changedBy = useChangedBy();
  if (!(error instanceof EditConflict)) return null;

  return (
    <Alert
      type="warning"
      title={
        <Flex wrap gap={8} align="center">
          Changed {changedBy(variant.updated_by)}.
          <Button size="small" onClick={() => void variantDrafts.save(variant.id, variant)}>
            Keep mine
          </Button>
          <Button size="small" onClick={() => variantDrafts.discard(variant.id)}>
            Load theirs
          </Button>
        </Flex>
      }
    />
  );
}
