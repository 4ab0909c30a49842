/** An object's members in their order. Unlike a plain object, it keeps both values of a repeated key. */
export class JsonMembers {
  readonly entries: Array<[key: string, value: unknown]>;

  constructor(entries: Array<[string, unknown]>) {
    this.entries = entries;
  }

  valuesOf(key: string): unknown[] {
    return this.entries.filter(([name]) => name === key).map(([, value]) => value);
  }
}

export interface EmbeddedJson {
  objects: JsonMembers[];
  /** All that is not a well-formed object: prose, code fences, and broken or cut-off JSON. */
  rest: string;
}

const OBJECT_START = /\{\s*"/g;
const TOKEN = /\s*(?:("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|([{}[\],]|-?\d[\d.eE+-]*|true|false|null))/sy;
const DEEPEST_NESTING = 64;

/** Small models put raw line breaks and tabs in strings, where their meaning is plain. */
function escapeWhitespace(quoted: string): string {
  return quoted.replace(/[\n\r\t]/g, (character) => JSON.stringify(character).slice(1, -1));
}

/** Keys arrive as `position:key`, which stops `JSON.parse` from dropping a repeated one. */
function reviveMembers(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return new JsonMembers(Object.entries(value).map(([key, item]) => [key.slice(key.indexOf(":") + 1), item]));
}

function parseMembers(json: string): JsonMembers | undefined {
  try {
    const value: unknown = JSON.parse(json, reviveMembers);
    return value instanceof JsonMembers ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Reads up to the brace that closes the object at `start`, or up to the first thing that is not JSON. */
function readObject(text: string, start: number): { object: JsonMembers | undefined; end: number } {
  const tokens = new RegExp(TOKEN);
  const pieces: string[] = [];
  let depth = 0;
  let deepest = 0;
  let end = start;
  tokens.lastIndex = start;
  do {
    const match = tokens.exec(text);
    if (!match) return { object: undefined, end };
    const [, quoted, colon, other = ""] = match;
    if (quoted === undefined) pieces.push(other);
    else pieces.push(escapeWhitespace(colon ? `"${end}:${quoted.slice(1)}:` : quoted));
    if (other === "{" || other === "[") deepest = Math.max(deepest, ++depth);
    if (other === "}" || other === "]") depth--;
    end = tokens.lastIndex;
  } while (depth > 0);
  return { object: deepest > DEEPEST_NESTING ? undefined : parseMembers(pieces.join(" ")), end };
}

/**
 * Finds the JSON objects in a model's reply, in one pass. The search resumes after a broken object, so a
 * piece of one is not mistaken for a whole.
 */
export function findEmbeddedJson(text: string): EmbeddedJson {
  const starts = new RegExp(OBJECT_START);
  const objects: JsonMembers[] = [];
  let rest = "";
  let position = 0;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const { object, end } = readObject(text, start.index);
    starts.lastIndex = end;
    if (!object) continue;
    objects.push(object);
    rest += text.slice(position, start.index);
    position = end;
  }
  return { objects, rest: rest + text.slice(position) };
}
