import { FunctionsHttpError } from "@supabase/supabase-js";
import { z } from "zod";
import { supabase } from "./client.ts";
import { RequestError, UNREACHABLE } from "./request-error.ts";

const refusalSchema = z.object({
  detail: z.union([z.string(), z.object({ error: z.string(), message: z.string() })]),
});

async function readRefusal(response: Response): Promise<RequestError> {
  const detail = refusalSchema.safeParse(await response.json().catch(() => null)).data?.detail;
  if (detail === undefined)
    return new RequestError(`Request failed (HTTP ${response.status})`, response.status);
  return typeof detail === "string"
    ? new RequestError(detail, response.status)
    : new RequestError(detail.message, response.status, detail.error);
}

/** Calls the api function as the signed-in user. A refusal is thrown with the server's own words. */
export async function callApi<Answer>(
  method: "GET" | "POST" | "PUT" | "DELETE",
  path: string,
  body?: Record<string, unknown>,
): Promise<Answer> {
  const answer = await supabase().functions.invoke<Answer>(`api${path}`, { method, body });
  if (answer.error instanceof FunctionsHttpError) throw await readRefusal(answer.error.context as Response);
  if (answer.error) throw new RequestError(UNREACHABLE, 0);
  return answer.data as Answer;
}
