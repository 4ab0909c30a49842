import { Button, type ButtonProps } from "antd";
import type { ReactNode } from "react";
import { useHref, useLinkClickHandler } from "react-router-dom";

/** A real link, so that it can open in a new tab, with the look of a button. */
export function LinkButton({ to, ...button }: Omit<ButtonProps, "href"> & { to: string }): ReactNode {
  return <Button {...button} href={useHref(to)} onClick={useLinkClickHandler<HTMLElement>(to)} />;
}
