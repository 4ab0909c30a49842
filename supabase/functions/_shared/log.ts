export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One JSON line. Only the error's message is written: its other fields may hold a request with its key. */
export function logError(event: string, error: unknown, fields: Record<string, string | number> = {}): void {
  console.error(
    JSON.stringify({
      time: new Date().toISOString(),
      level: "error",
      event,
      ...fields,
      message: messageOf(error),
    }),
  );
}
