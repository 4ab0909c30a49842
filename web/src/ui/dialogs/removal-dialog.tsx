import { Modal } from "antd";
import type { ComponentProps, ReactNode } from "react";
import { Loaded } from "../states/loaded.tsx";
import { useReturnFocus } from "./use-return-focus.ts";

interface Props<Facts> extends Pick<ComponentProps<typeof Loaded<Facts>>, "query" | "children"> {
  title: string;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before a deletion whose reach must first be read. It cannot be confirmed until that is shown. */
export function RemovalDialog<Facts>({
  title,
  query,
  children,
  onConfirm,
  onClose,
}: Props<Facts>): ReactNode {
  useReturnFocus();
  return (
    <Modal
      open
      title={title}
      okText="Delete"
      okButtonProps={{ danger: true, disabled: query.data === undefined || query.error !== null }}
      styles={{ body: { overflowWrap: "anywhere" } }}
      onOk={() => {
        onClose();
        onConfirm();
      }}
      onCancel={onClose}
    >
      <Loaded query={query} failure="Failed to find what this would affect">
        {children}
      </Loaded>
    </Modal>
  );
}
