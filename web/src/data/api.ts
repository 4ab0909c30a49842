import { parseJson, stringifyJson } from "@domain/exact-json.ts";
import { z } from "zod";
import { fetchFunction, functionsUrl } from "./client.ts";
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

function unreachable(): never {
  throw new RequestError(UNREACHABLE, 0);
}

/** Calls a function as the signed-in user. A refusal is thrown with the server's own words. */
export async function requestFunction(
  method: Method,
  address: string,
  body?: Body | Blob,
  signal?: AbortSignal,
): Promise<Response> {
  const response = await fetchFunction(
    address,
    method,
    body instanceof Blob ? body : body && stringifyJson(body),
    signal,
  ).catch(unreachable);
  if (!response.ok) throw await readRefusal(response);
  return response;
}

async function readAnswer(response: Response): Promise<unknown> {
  return response.status === 204 ? undefined : response.text().then(parseJson).catch(unreachable);
}

/** The address starts with the function's name, as in `admin/settings`. */
export async function callFunction<Answer>(
  method: Method,
  address: string,
  body?: Body | Blob,
): Promise<Answer> {
  return (await readAnswer(await requestFunction(method, address, body))) as Answer;
}

/** The root that API clients call. */
export function apiEndpoint(): string {
  return `${functionsUrl()}/api`;
}

export function callApi<Answer>(method: Method, path: string, body?: Body | Blob): Promise<Answer> {
  return callFunction(method, `api${path}`, body);
}

export async function fetchPage<Item>(address: string): Promise<Page<Item>> {
  const response = await requestFunction("GET", address);
  const items = (await readAnswer(response)) as Item[];
  return { items, total: Number(response.headers.get("X-Total-Count") ?? items.length) };
}
