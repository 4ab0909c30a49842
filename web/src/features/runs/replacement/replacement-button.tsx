import { Button, type ButtonProps } from "antd";
import { useState, type ReactNode } from "react";
import { ReplacementDialog, replacementLabel, type Replacement } from "./replacement-dialog.tsx";

const IN_A_SENTENCE: ButtonProps = {
  type: "link",
  size: "small",
  style: { height: "auto", fontSize: "inherit" },
};

export function ReplacementButton({ inline, ...replacement }: Replacement & { inline?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...(inline && IN_A_SENTENCE)} onClick={() => setOpen(true)}>
        {replacementLabel(replacement.model)}
      </Button>
      {isOpen && <ReplacementDialog {...replacement} onClose={() => setOpen(false)} />}
    </>
  );
}
