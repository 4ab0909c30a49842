import { Button, Tooltip, type ButtonProps } from "antd";
import type { ReactNode } from "react";

interface Props extends Omit<ButtonProps, "children"> {
  label: string;
  icon: ReactNode;
}

export function IconButton({ label, ...button }: Props): ReactNode {
  return (
    <Tooltip title={label} mouseEnterDelay={0.4} styles={{ root: { pointerEvents: "none" } }}>
      <Button type="text" size="small" aria-label={label} {...button} />
    </Tooltip>
  );
}
