import type { StoredFormat } from "@domain/prompts/effective-format.ts";
import type { ReactNode } from "react";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { toPromptRequest } from "@/features/playground/running/run-request.ts";
import { ReplacementButton } from "@/features/runs/replacement/replacement-button.tsx";
import { LoadButton } from "@/features/serving/load-button.tsx";
import { SaveVariantButton } from "@/features/serving/save-variant-button.tsx";

/** Load and Save, on a variant's card. */
export function SavedPromptActions(props: { variant: Variant; taskFormat: StoredFormat }): ReactNode {
  return (
    <>
      <LoadButton {...props} />
      <SaveVariantButton variant={props.variant} prompt={toPromptRequest(props.variant)} />
    </>
  );
}

export function ReplaceModel({ variant }: { variant: Variant }): ReactNode {
  const prompt = { ...toPromptRequest(variant), variantId: variant.id };
  return <ReplacementButton inline taskId={variant.task_id} prompt={prompt} current={variant} />;
}
