import { relativeTime } from "@domain/format.ts";
import { useEffect, useState, type ReactNode } from "react";

export function RelativeTime({ at }: { at: string }): ReactNode {
  const [now, setNow] = useState(() => new Date());
  useEffect(() => {
    const timer = window.setInterval(() => setNow(new Date()), 30_000);
    return () => window.clearInterval(timer);
  }, []);

  const then = new Date(at);
  return (
    <time dateTime={then.toISOString()} title={then.toLocaleString()}>
      {relativeTime(then, now)}
    </time>
  );
}
