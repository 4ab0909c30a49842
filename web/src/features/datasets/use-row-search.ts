import { useEffect, useState } from "react";

const PAUSE_MS = 300;

interface RowSearch {
  typed: string;
  /** What was typed when the user last paused. */
  search: string;
  setTyped: (text: string) => void;
  page: number;
  setPage: (page: number) => void;
  /** Where a new sample is. */
  showLastPage: () => void;
}

export function useRowSearch(): RowSearch {
  const [typed, setTyped] = useState("");
  const [view, setView] = useState({ search: "", page: 1 });
  useEffect(() => {
    const search = typed.trim();
    const apply = (): void => setView((shown) => (shown.search === search ? shown : { search, page: 1 }));
    const timer = window.setTimeout(apply, PAUSE_MS);
    return () => window.clearTimeout(timer);
  }, [typed]);

  return {
    ...view,
    typed,
    setTyped,
    setPage: (page) => setView({ ...view, page }),
    showLastPage() {
      setTyped("");
      setView({ search: "", page: Infinity });
    },
  };
}
