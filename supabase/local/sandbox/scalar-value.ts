import { type Schema, SchemaError } from "./json-schema.ts";
import type { Random } from "../../functions/_shared/domain/random.ts";
import type { Writer } from "./writer.ts";

const LONGEST_STRING = 20_000;

/** A place in a range that leans high with a tail of low values, as ratings and confidences do. */
function leaningHigh(random: Random): number {
  return random.fraction() < 0.1 ? random.fraction() / 2 : 0.5 + Math.sqrt(random.fraction()) / 2;
}

export function numberValue(schema: Schema, whole: boolean, random: Random): number {
  const { minimum = -Infinity, maximum = Infinity } = schema;
  const { exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = schema;
  const floor = Math.max(minimum, exclusiveMinimum);
  const ceiling = Math.min(maximum, exclusiveMaximum);

  // Open or vast ranges are narrowed to everyday sizes. Strict schemas often leave a 0-to-1 range unstated.
  const span = whole || schema.multipleOf ? 10 * Math.max(1, schema.multipleOf ?? 1) : 1;
  const vast = ceiling - floor > 1e9;
  const low = vast ? Math.max(floor, Math.min(0, ceiling - span)) : floor;
  const high = vast ? low + span : ceiling;
  const target = low + (high - low) * leaningHigh(random);

  const step = schema.multipleOf ?? (whole ? 1 : 0.01);
  const nearby = [0, -1, 1].map((offset) =>
    Number(((Math.round(target / step) + offset) * step).toPrecision(15)),
  );
  const value = [...nearby, ...(whole || schema.multipleOf ? [] : [target])].find(
    (candidate) =>
      candidate >= minimum &&
      candidate <= maximum &&
      candidate > exclusiveMinimum &&
      candidate < exclusiveMaximum &&
      (!whole || Number.isInteger(candidate)),
  );
  if (value === undefined) throw new SchemaError("no number lies within its bounds");
  return value;
}

function formattedString(format: string | undefined, random: Random): string | undefined {
  const moment = new Date(Date.UTC(2025, 0, random.integer(1, 365), random.integer(8, 18))).toISOString();
  const serial = random.integer(1, 254);
  return new Map([
    ["date-time", moment],
    ["date", moment.slice(0, 10)],
    ["time", moment.slice(11)],
    ["duration", `PT${serial}M`],
    ["email", `contact${serial}@example.test`],
    ["hostname", `host${serial}.example.test`],
    ["uri", `https://example.test/pages/${serial}`],
    ["ipv4", `192.0.2.${serial}`],
    ["ipv6", `2001:db8::${serial}`],
    ["uuid", `00000000-0000-4000-8000-${random.integer(1e11, 1e12 - 1)}`],
  ]).get(format ?? "");
}

/** What a property's name says about the text that it holds. */
const TEXT_KINDS: Array<[RegExp, "title" | "instruction" | "remark"]> = [
  [/(name|title|label|key|category|tag|choice|option|topic|subject)s?$/i, "title"],
  [/(system|instruction|prompt|goal|rule|description)s?$/i, "instruction"],
  [
    /(reason|reasoning|explanation|summary|comment|note|answer|reply|response|analysis|diagnosis|approach)s?$/i,
    "remark",
  ],
];

export interface Place {
  /** Of the nearest property above the value. */
  name: string;
  /** Objects and arrays above the value. */
  depth: number;
}

/** A record in a list of the reply lies this deep. Its text is data that someone wrote, not a finding. */
const RECORD_DEPTH = 3;

export function stringValue(schema: Schema, { name, depth }: Place, random: Random, writer: Writer): string {
  // Text is not generated from a regular expression; the schema's own example is the best that is on offer.
  const example = schema.examples?.[0];
  if (schema.pattern !== undefined && typeof example === "string") return example;
  const formatted = formattedString(schema.format, random);
  if (formatted !== undefined) return formatted;

  const { minLength = 0, maxLength = Infinity } = schema;
  if (minLength > Math.min(maxLength, LONGEST_STRING)) throw new SchemaError("its minLength is too large");
  const kind =
    TEXT_KINDS.find(([ending]) => ending.test(name))?.[1] ?? (depth < RECORD_DEPTH ? "remark" : "request");
  // JSON Schema measures strings in code points.
  const characters = Array.from(writer[kind]());
  if (characters.length > maxLength) characters.splice(0, Infinity, ...Array.from(writer.topic()));
  while (characters.length < minLength) characters.push(" ", ...Array.from(writer.remark()));
  return characters.slice(0, maxLength).join("");
}
