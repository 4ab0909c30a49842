import { callApi } from "../requests.ts";

/** A valid request to one route, and what it must answer. */
export interface Example {
  /** The path's parameters, in order. */
  ids?: string[];
  query?: Record<string, string>;
  /** JSON, or a file's bytes. */
  body?: unknown;
  /** A body that must get a 400. */
  bad?: unknown;
  /** What the answer must match. Without it, the answer must be a 204. */
  answer?: unknown;
  /** Whether the request names an object of the caller's. By default, whether it has ids. */
  owned?: boolean;
}

export interface Call {
  /** As in the OpenAPI document, such as "GET /api/tasks/{id}". */
  route: string;
  caller: "token" | "signedIn" | "admin" | "anyone";
  /** Makes afresh whatever the request uses up. */
  example(world): Example | Promise<Example>;
}

export function callsAs(caller: Call["caller"], examples: Record<string, Call["example"]>): Call[] {
  const root = caller === "admin" ? " /admin" : " /api";
  return Object.entries(examples).map(([route, example]) => ({
    route: route.replace(" ", root),
    caller,
    example,
  }));
}

export async function created(user, path: string, body?: unknown): Promise<string> {
  return (await callApi(user, "POST", path, body)).id;
}

export async function send(
  url: string,
  route: string,
  token: string | undefined,
  request: Example,
  headers = {},
) {
  const [method, template] = route.split(" ");
  const ids = [...(request.ids ?? [])];
  const path = template.replace(/\{\w+\}/g, () => encodeURIComponent(ids.shift()));
  const response = await fetch(`${url}/functions/v1${path}?${new URLSearchParams(request.query)}`, {
    method,
    headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
    // As bytes, a body goes with no Content-Type, which no route may need.
    body:
      request.body === undefined || request.body instanceof Uint8Array
        ? request.body
        : Buffer.from(JSON.stringify(request.body)),
  });
  const type = response.headers.get("Content-Type")?.split(";")[0];
  const text = await response.text();
  return { status: response.status, type, body: type === "application/json" ? JSON.parse(text) : text };
}
