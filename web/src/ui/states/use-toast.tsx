import { App } from "antd";
import { useCallback } from "react";
import { Link } from "react-router-dom";

interface Toast {
  type: "info" | "success" | "error" | "warning";
  message: string;
  link?: { to: string; label: string };
}

export function useToast(): (toast: Toast) => void {
  const { message: area } = App.useApp();
  return useCallback(
    ({ type, message, link }: Toast) => {
      const isTrouble = type === "error" || type === "warning";
      area.open({
        key: message,
        type,
        duration: isTrouble || link ? 8 : 3,
        content: (
          <span role={isTrouble ? "alert" : "status"}>
            {message} {link && <Link to={link.to}>{link.label}</Link>}
          </span>
        ),
      });
    },
    [area],
  );
}
