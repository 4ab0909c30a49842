import { LIMITS } from "../../../supabase/functions/_shared/domain/limits.ts";
import type { Random } from "../../../supabase/functions/_shared/domain/random.ts";
import type { Example } from "./call.ts";

const UNKNOWN_ID = "00000000-0000-4000-8000-000000000000";
const nested = (depth: number) => '{"a":'.repeat(depth) + "1" + "}".repeat(depth);

const DATES = [
  "0000-01-01",
  "0000-01-01T00:00:00Z",
  "2030-01-01T00:00:00+23:59",
  "9999-12-31T23:59:59-12:00",
];
/** None is an address or a vendor's name, so no request can lead the server past the test provider. */
const TEXTS = [
  ...["", " ", "null", "__proto__", "constructor", "%", "\\", `'"),(*`, "{", "{a} {{b}} \\{c}", "a\r\nb"],
  ...["a\u0000b", "\ud800", "😀".repeat(100), "e\u0301\u202e", "x".repeat(201), "long ".repeat(20_000)],
  ...DATES,
  UNKNOWN_ID,
];
// As JSON text, since some cannot be written from a JavaScript value.
const NUMBERS = ["0", "-0", "-1", "0.5", "1e-320", "999", "32768", "2147483648", "1e21", "1e308", "1e999"];
const SHAPES = ["null", "true", "[]", "{}", "[null]", "[[]]", "[{}]", '{"":""}', '{"__proto__":{"a":1}}'];
const DEEP = [nested(LIMITS.jsonDepth - 8), nested(5000), JSON.stringify(Array(3000).fill("a"))];
const STRINGS = TEXTS.map((text) => JSON.stringify(text));
const VALUES = [...STRINGS, ...NUMBERS, ...SHAPES, ...DEEP];
const MARK = "<mutated>";

export const OVERSIZED = Buffer.from(JSON.stringify({ name: "x".repeat(LIMITS.requestBytes) }));
export const OVERSIZED_FILE = Buffer.alloc(LIMITS.attachmentBytes + 1);

function slotsOf(value: unknown): Array<[object, string]> {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value, key], ...slotsOf(child)]);
}

/** Mostly of the same type, which gets past the schema to the code and the database behind it. */
function replacementFor(value: unknown, random: Random): string {
  if (random.fraction() < 0.3) return random.pick(VALUES);
  if (Array.isArray(value)) return JSON.stringify(random.pick([[], [...value, ...value]]));
  if (/^\d{4}-\d\d-/.test(String(value))) return JSON.stringify(random.pick(DATES));
  return random.pick({ string: STRINGS, number: NUMBERS }[typeof value] ?? SHAPES);
}

/** The body with one value replaced, or one key renamed or left out. */
function mutate(body: unknown, random: Random) {
  const copy = structuredClone(body);
  // Once one mutant is stored, its id would turn the rest away.
  if (copy.id) copy.id = crypto.randomUUID();
  const [parent, key] = random.pick(slotsOf(copy));
  const value = parent[key];
  const kind = random.integer(0, 9);
  if (kind < 2) Reflect.deleteProperty(parent, key);
  if (kind > 0) parent[kind === 1 ? MARK : key] = kind === 1 ? value : MARK;
  const replacement = kind === 1 ? random.pick(STRINGS) : replacementFor(value, random);
  const how = ["left out", "renamed to"][kind] ?? "set to";
  return {
    what: `${key} ${how} ${kind === 0 ? "" : replacement.slice(0, 40)}`,
    body: Buffer.from(JSON.stringify(copy).replace(`"${MARK}"`, () => replacement)),
  };
}

function shapeless(random: Random) {
  const bytes = Buffer.from(Array.from({ length: random.integer(1, 300) }, () => random.integer(0, 255)));
  const object = `{${random.pick(STRINGS)}:${random.pick(VALUES)}}`;
  const body = Buffer.from(random.pick([bytes, object, object.slice(0, -1), random.pick(VALUES)]));
  return { what: `the body ${JSON.stringify(body.toString().slice(0, 40))}`, body };
}

function oddText(random: Random): string {
  // A URL has a far lower limit than a body, and cannot hold half a surrogate pair.
  return Buffer.from(random.pick([...TEXTS, ...NUMBERS]).slice(0, 2000)).toString();
}

/** Changes to a valid request, each with a few words on what it is. */
export function oddRequests(valid: Example, queryNames: string[], random: Random) {
  const times = (count: number, make) => Array.from({ length: count }, make);
  const odd = queryNames.map((name) => {
    const value = oddText(random);
    return { what: `?${name}=${value.slice(0, 40)}`, query: { ...valid.query, [name]: value } };
  });
  for (const index of (valid.ids ?? []).keys()) {
    const id = random.pick([UNKNOWN_ID, UNKNOWN_ID, `(${oddText(random)})`]);
    odd.push({ what: `the id ${id.slice(0, 40)}`, ids: valid.ids.with(index, id) });
  }
  if (valid.body === undefined) return odd;
  if (valid.body instanceof Uint8Array) return [...odd, ...times(12, () => shapeless(random))];
  const count = Math.min(30, 4 + 2 * slotsOf(valid.body).length);
  return [...odd, ...times(2, () => shapeless(random)), ...times(count, () => mutate(valid.body, random))];
}
