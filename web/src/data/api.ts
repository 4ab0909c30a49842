import { FunctionsHttpError } from "@supabase/supabase-js";
import { z } from "zod";
import { functionsUrl, supabase } from "./client.ts";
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

type Method = "GET" | "POST" | "PUT" | "DELETE";
type Body = Record<string, unknown>;

export interface Page<Item> {
  items: Item[];
  total: number;
}

/** Calls a function as the signed-in user. A refusal is thrown with the server's own words. */
async function invoke(
  method: Method,
  address: string,
  body?: Body,
): Promise<{ data: unknown; headers?: Headers }> {
  const answer = await supabase().functions.invoke<unknown>(address, { method, body });
  if (answer.error instanceof FunctionsHttpError) throw await readRefusal(answer.error.context as Response);
  if (answer.error) throw new RequestError(UNREACHABLE, 0);
  return { data: answer.data, headers: answer.response?.headers };
}

/** The address starts with the function's name, as in `admin/settings`. */
export async function callFunction<Answer>(method: Method, address: string, body?: Body): Promise<Answer> {
  return (await invoke(method, address, body)).data as Answer;
}

/** The root that API clients call. */
export function apiEndpoint(): string {
  return `${functionsUrl()}/api`;
}

export function callApi<Answer>(method: Method, path: string, body?: Body): Promise<Answer> {
  return callFunction(method, `api${path}`, body);
}

export async function fetchPage<Item>(address: string): Promise<Page<Item>> {
  const { data, headers } = await invoke("GET", address);
  const items = data as Item[];
  return { items, total: Number(headers?.get("X-Total-Count") ?? items.length) };
}
