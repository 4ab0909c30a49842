import { messageOf } from "./domain/text.ts";

type Fields = Record<string, string | number>;

function line(level: string, event: string, fields: Fields): string {
  return JSON.stringify({ time: new Date().toISOString(), level, event, ...fields });
}

export function logInfo(event: string, fields: Fields): void {
  console.log(line("info", event, fields));
}

/** Only the error's message is written: its other fields may hold a request with its key. */
export function logError(event: string, error: unknown, fields: Fields = {}): void {
  console.error(line("error", event, { ...fields, message: messageOf(error) }));
}
