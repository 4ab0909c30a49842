import { QueryClientProvider } from "@tanstack/react-query";
import { ConfigProvider } from "antd";
import { useLayoutEffect, useMemo, type ReactNode } from "react";
import { RouterProvider } from "react-router-dom";
import { queryClient } from "@/data/query-client.ts";
import { router } from "./router.tsx";
import { buildTheme } from "./theme.ts";
import { useAppearance } from "./use-appearance.ts";

export function App(): ReactNode {
  const { scheme } = useAppearance();
  const theme = useMemo(() => buildTheme(scheme), [scheme]);

  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = scheme;
  }, [scheme]);

  return (
    <ConfigProvider theme={theme} wave={{ disabled: true }}>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={router} />
      </QueryClientProvider>
    </ConfigProvider>
  );
}
