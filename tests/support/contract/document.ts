import { Validator } from "@cfworker/json-schema";

export async function readDocument(url: string, name = "api", headers = {}) {
  return contractOf(await (await fetch(`${url}/functions/v1/${name}/openapi.json`, { headers })).json());
}

/** An OpenAPI document, with its operations keyed as "GET /api/tasks/{id}". */
export function contractOf({ paths, components }) {
  const operations = Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [`${method.toUpperCase()} ${path}`, operation]),
    ),
  );

  /** The ways in which an answer differs from what the document says of its route. */
  function departures(route: string, { status, type, body }): string[] {
    const { responses } = operations[route];
    const described = responses[status < 400 ? status : "default"];
    if (!described) return [`${status} is not described`];
    if (!described.content) return body === "" ? [] : ["The answer should be empty"];
    const [, { schema } = {}] =
      Object.entries(described.content).find(([name]) => name.split(";")[0] === type) ?? [];
    if (!schema) return [`${type} is not described`];
    const { errors } = new Validator({ ...schema, components }, "2020-12").validate(body);
    return errors.map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
  }

  /** Whether the document allows this body. A later one may allow more, and then answers with it. */
  function takes(route: string, body: unknown): boolean {
    const schema = operations[route].requestBody?.content["application/json"]?.schema;
    return !schema || new Validator({ ...schema, components }, "2020-12").validate(body).valid;
  }

  return { operations, departures, takes };
}
