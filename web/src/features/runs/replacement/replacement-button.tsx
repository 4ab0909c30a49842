import { unlistedModel } from "@domain/models/replacements.ts";
import { Button, type ButtonProps } from "antd";
import { useState, type ReactNode } from "react";
import { useModels } from "@/data/models/queries.ts";
import { findModel, type ModelChoice } from "@/ui/prompts/model-picker.tsx";
import { ReplacementDialog, replacementLabel, type Replacement } from "./replacement-dialog.tsx";

const IN_A_SENTENCE: ButtonProps = {
  type: "link",
  size: "small",
  style: { height: "auto", fontSize: "inherit" },
};

interface Props extends Replacement {
  /** The prompt's own model, which may be gone. */
  current: ModelChoice;
  inline?: boolean;
}

export function ReplacementButton({ current, inline, ...replacement }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { models } = useModels();
  if (!models) return null;
  const listed = findModel(models, current);
  const replaced = { model: listed ?? unlistedModel(current), isGone: !listed };
  return (
    <>
      <Button {...(inline && IN_A_SENTENCE)} onClick={() => setOpen(true)}>
        {replacementLabel(replaced)}
      </Button>
      {isOpen && <ReplacementDialog {...replacement} {...replaced} onClose={() => setOpen(false)} />}
    </>
  );
}
