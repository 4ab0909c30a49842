import { useEffect } from "react";
import { PROJECT } from "./brand.tsx";

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · ${PROJECT.name}`;
  }, [title]);
}
