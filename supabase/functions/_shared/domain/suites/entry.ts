import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { isJsonObject, readNumber } from "../exact-json.ts";
import { messageOf } from "../text.ts";

export type Path = readonly PropertyKey[];

const MOST_ALIASES = 10_000;

/** A value in a user's file, which knows where it stands there. */
export class Entry {
  readonly value: unknown;
  readonly #root: unknown;
  readonly #path: Path;
  readonly #placeOf: (path: Path) => string;

  constructor(root: unknown, placeOf: (path: Path) => string, path: Path = []) {
    this.#root = root;
    this.#path = path;
    this.#placeOf = placeOf;
    this.value = path.reduce<unknown>(
      (parent, key) =>
        parent instanceof Object && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined,
      root,
    );
  }

  /** Such as "assay.yaml:12". */
  get place(): string {
    return this.#placeOf(this.#path);
  }

  get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get text(): string | undefined {
    return typeof this.value === "string" ? this.value : undefined;
  }

  get keys(): string[] {
    return isJsonObject(this.value) ? Object.keys(this.value) : [];
  }

  /** A list's items, or else the value alone. */
  get items(): Entry[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.isSet ? [this] : [];
  }

  at(...keys: Path): Entry {
    return this.fromRoot([...this.#path, ...keys]);
  }

  fromRoot(path: Path): Entry {
    return new Entry(this.#root, this.#placeOf, path);
  }
}

/** Where the path leads, or as far as it does. A mapping's member begins at its key. */
function offsetOf(node: unknown, [key, ...rest]: Path): number | undefined {
  if (key === undefined) return undefined;
  if (isSeq(node)) {
    const item = node.items[Number(key)];
    return isNode(item) ? (offsetOf(item, rest) ?? item.range?.[0]) : undefined;
  }
  const pair = isMap(node) && node.items.find((item) => isScalar(item.key) && String(item.key.value) === key);
  return pair && isNode(pair.key) ? (offsetOf(pair.value, rest) ?? pair.key.range?.[0]) : undefined;
}

/** Also reads JSON. Throws one line that names the place. */
export function readYamlEntry(name: string, text: string): Entry {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, intAsBigInt: true, prettyErrors: false };
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), options);
  const placeAt = (offset = 0): string => `${name}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const [error] = document.errors;
  if (error) throw new Error(`${placeAt(error.pos[0])}: This is not valid YAML. ${error.message}.`);
  try {
    const root: unknown = document.toJS({
      maxAliasCount: MOST_ALIASES,
      reviver: (_, value) => (typeof value === "bigint" ? readNumber(String(value)) : value),
    });
    return new Entry(root, (path) => placeAt(offsetOf(document.contents, path)));
  } catch (cause) {
    throw new Error(`${name}: This is not valid YAML. ${messageOf(cause)}.`, { cause });
  }
}
