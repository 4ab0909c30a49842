import { stringifyJson, tryParseJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import { truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { causeOf } from "../eval/client.ts";

export interface Endpoint {
  url: string;
  headers: Record<string, string>;
}

/** Gives what a function would have returned. A redirect is not followed, since the headers may hold a secret. */
export async function callUrl({ url, headers }: Endpoint, input: object, seconds: number): Promise<unknown> {
  const signal = AbortSignal.timeout(seconds * 1000);
  const sent = new Headers(headers);
  if (!sent.has("content-type")) sent.set("content-type", "application/json");
  const [response, text] = await fetch(url, {
    method: "POST",
    headers: sent,
    body: stringifyJson(input),
    redirect: "manual",
    signal,
  })
    .then(async (answer) => [answer, await answer.text()] as const)
    .catch((cause: unknown) => {
      throw new Error(
        signal.aborted ? `It timed out after ${seconds} s.` : `It cannot be reached: ${causeOf(cause)}`,
        { cause },
      );
    });
  if (!response.ok) throw new Error(`It answered HTTP ${response.status}. ${truncate(text, 10_000)}`.trim());
  if (!response.headers.get("content-type")?.includes("json")) return text;
  const value = tryParseJson(text);
  if (value === undefined) throw new Error("Its answer claims to be JSON, and is not.");
  return value;
}
