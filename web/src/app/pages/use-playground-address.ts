import { useSearchParams } from "react-router-dom";

const TABS = ["dataset", "evaluation", "evaluators"] as const;

interface PlaygroundAddress {
  tab: (typeof TABS)[number];
  sessionId: string | null;
  showTab: (tab: string) => void;
  showSession: (sessionId: string) => void;
}

/** The open tab and session live in the address, so that a reload or a shared link shows the same thing. */
export function usePlaygroundAddress(): PlaygroundAddress {
  const [query, setQuery] = useSearchParams();
  const sessionId = query.get("sessionId");
  return {
    tab: TABS.find((tab) => tab === query.get("tab")) ?? (sessionId ? "evaluation" : "dataset"),
    sessionId,
    showTab: (tab) => setQuery({ tab, ...(sessionId && { sessionId }) }, { replace: true }),
    showSession: (id) => setQuery({ tab: "evaluation", sessionId: id }, { replace: true }),
  };
}
