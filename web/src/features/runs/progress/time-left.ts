interface Reading {
  finished_calls: number;
  total_calls: number;
  updated_at: string;
}

/** At the pace between two readings. The server's clock stamps both, so the browser's does not matter. */
export function timeLeft(earlier: Reading, now: Reading): string | undefined {
  const calls = now.finished_calls - earlier.finished_calls;
  const elapsed = (Date.parse(now.updated_at) - Date.parse(earlier.updated_at)) / 1000;
  if (calls <= 0 || elapsed <= 0) return undefined;

  const seconds = Math.max(1, Math.ceil(((now.total_calls - now.finished_calls) * elapsed) / calls));
  if (seconds < 90) return `about ${seconds} s left`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `about ${minutes} min left` : `about ${(minutes / 60).toFixed(1)} h left`;
}
