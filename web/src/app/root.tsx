import { App } from "antd";
import type { ReactNode } from "react";
import { Outlet } from "react-router-dom";

/** Sits inside the router, so that toasts and dialogs can hold links. */
export function Root(): ReactNode {
  return (
    <App message={{ maxCount: 3 }}>
      <Outlet />
    </App>
  );
}
