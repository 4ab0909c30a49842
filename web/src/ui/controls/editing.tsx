import { ConfigProvider } from "antd";
import { createContext, use, type ReactNode } from "react";

// The server decides what a role may do. These only spare a reviewer the controls that it would refuse.

export const CanEdit = createContext(true);

export function useCanEdit(): boolean {
  return use(CanEdit);
}

export function EditorsOnly({ children }: { children: ReactNode }): ReactNode {
  return useCanEdit() && children;
}

/** Disables every control inside, except one that only shows something and says `disabled={false}`. */
export function LockedForReviewers({ children }: { children: ReactNode }): ReactNode {
  return <ConfigProvider componentDisabled={!useCanEdit()}>{children}</ConfigProvider>;
}
