import { providerSlugSchema } from "@domain/models/provider.ts";
import { Alert } from "antd";
import type { ReactNode } from "react";
import { useSaveConnection } from "@/data/accounts/keys/connections.ts";
import { FormDialog } from "@/ui/dialogs/form-dialog.tsx";
import { changeOf, ConnectionFields, type Fields } from "./connection-fields.tsx";

/** The id that prompts and the API will know the server by. */
function freeSlug(name: string, taken: string[]): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const stem = providerSlugSchema.safeParse(words.join("-").slice(0, 36)).data ?? "server";
  let slug = stem;
  for (let number = 2; taken.includes(slug); number++) slug = `${stem}-${number}`;
  return slug;
}

interface Props {
  takenSlugs: string[];
  onAdded: (provider: string) => void;
  onClose: () => void;
}

export function AddServerDialog({ takenSlugs, onAdded, onClose }: Props): ReactNode {
  const save = useSaveConnection();

  function add(fields: Fields): void {
    const provider = freeSlug(fields.name ?? "", takenSlugs);
    save.mutate({ provider, ...changeOf(fields) }, { onSuccess: () => onAdded(provider) });
  }

  return (
    <FormDialog<Fields>
      title="Add an OpenAI-compatible server"
      submitLabel="Add server"
      isPending={save.isPending}
      onSubmit={add}
      onClose={onClose}
    >
      <ConnectionFields dialect="compatible" mask="" />
      {save.error && <Alert type="error" showIcon title={save.error.message} />}
    </FormDialog>
  );
}
