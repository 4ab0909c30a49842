/**
 * PostgREST sends a routine's JSON on as Postgres wrote it. Lite would parse it and write it out again, which rounds long
 * numbers and takes longer than most routines do.
 */
import { AsyncLocalStorage } from "node:async_hooks";
import type { Database, Row } from "./database.ts";

const JSON_ROUTINES = `
  select proname from pg_proc where pronamespace = 'public'::regnamespace
  group by proname having bool_and(prorettype in ('json'::regtype, 'jsonb'::regtype) and not proretset)`;
const PLAIN_CALL = /^select \* from public\.(\w+)\([^()]*\) as "\1" limit \$\d+$/;

const routines = new Set<unknown>();
const answers = new AsyncLocalStorage<{ text?: string }>();

export async function findJsonRoutines({ query, exclusive }: Database): Promise<void> {
  for (const { proname } of await exclusive(() => query(JSON_ROUTINES))) routines.add(proname);
}

export async function withJsonAsWritten(serve: () => Response | Promise<Response>): Promise<Response> {
  const answer: { text?: string } = {};
  const response = await answers.run(answer, serve);
  if (answer.text === undefined || response.status !== 200) return response;
  const headers = new Headers(response.headers);
  headers.delete("content-length");
  return new Response(answer.text, { headers });
}

/** Each driver sends its statements through this. Lite gets a 0 in place of the JSON. */
export async function keepJsonAside<Result>(
  statement: string,
  send: (statement: string) => Promise<Result>,
  rowsOf: (result: Result) => Row[],
): Promise<Result> {
  const answer = answers.getStore();
  const name = answer && PLAIN_CALL.exec(statement)?.[1];
  if (!name || !routines.has(name)) return send(statement);
  const result = await send(statement.replace("*", `"${name}"::text`));
  const [row] = rowsOf(result);
  const text = row?.[name];
  if (row && typeof text === "string") [answer.text, row[name]] = [text, 0];
  return result;
}
