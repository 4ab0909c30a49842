import { ThunderboltOutlined } from "@ant-design/icons";
import { Button, type ButtonProps } from "antd";
import type { ReactNode } from "react";

/** Every helper is opened by a button with the same mark. */
export function AssistantButton(props: ButtonProps): ReactNode {
  return <Button icon={<ThunderboltOutlined aria-hidden />} {...props} />;
}
