/** `from` and `to` span the variable as it was typed, braces included. */
export type TemplatePart =
  { kind: "text"; text: string } | { kind: "variable"; name: string; from: number; to: number };

// What is between the braces holds no brace, so a search never rereads more than one stretch of text.
const BRACED = /\{\{([^{}]+)\}\}|\{([^{}]+)\}/g;
// Persian and Indic spelling needs the two joiners. A line break is foreign, which keeps code blocks as text.
const FOREIGN_TO_NAMES = /[^\p{L}\p{M}\p{Nd}\p{Zs}\p{Join_Control}\t_.-]/u;
const WORD_CHARACTER = /[\p{L}\p{Nd}_]/u;
const NON_DIGIT = /\P{Nd}/u;
// Normalising takes quadratic time on a long run of combining marks.
const LONGEST_NORMALISED_NAME = 512;

function canonical(name: string): string {
  return name.length > LONGEST_NORMALISED_NAME ? name : name.normalize("NFC");
}

/** Undefined for braces that hold something else, such as JSON, the `{3}` of a pattern, or `{...}`. */
function variableName(betweenBraces: string): string | undefined {
  if (FOREIGN_TO_NAMES.test(betweenBraces)) return undefined;
  const name = betweenBraces.trim();
  return WORD_CHARACTER.test(name) && NON_DIGIT.test(name) ? canonical(name) : undefined;
}

/** `{name}` and `{{name}}` are variables, unless a backslash leads them. Everything else is text. */
export function parseTemplate(text: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let literal = "";
  let position = 0;
  for (const match of text.matchAll(BRACED)) {
    const name = variableName(match[1] ?? match[2] ?? "");
    if (name === undefined) continue;
    const from = match.index;
    const to = from + match[0].length;
    if (text[from - 1] === "\\") {
      literal += text.slice(position, from - 1) + match[0];
    } else {
      literal += text.slice(position, from);
      if (literal) parts.push({ kind: "text", text: literal });
      parts.push({ kind: "variable", name, from, to });
      literal = "";
    }
    position = to;
  }
  literal += text.slice(position);
  if (literal) parts.push({ kind: "text", text: literal });
  return parts;
}

export function findVariables(texts: readonly string[]): string[] {
  const parts = texts.flatMap((text) => parseTemplate(text));
  return [...new Set(parts.flatMap((part) => (part.kind === "variable" ? [part.name] : [])))].sort();
}

/** A map, so that a variable named `constructor` finds nothing inherited. */
function byCanonicalName(values: Record<string, string>): Map<string, string> {
  const found = new Map<string, string>();
  for (const [key, value] of Object.entries(values)) {
    const name = canonical(key);
    if (key === name || !found.has(name)) found.set(name, value);
  }
  return found;
}

export function valueOf(values: Record<string, string>, name: string): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : byCanonicalName(values).get(canonical(name));
}

/** One pass: a value is never searched for variables. An absent value fills as "". */
export function fillTemplate(text: string, values: Record<string, string>): string {
  const found = byCanonicalName(values);
  return parseTemplate(text)
    .map((part) => (part.kind === "text" ? part.text : (found.get(part.name) ?? "")))
    .join("");
}

/** The column that holds this variable, as the dataset spells it. */
export function columnFor(name: string, columns: readonly string[]): string | undefined {
  return columns.includes(name) ? name : columns.find((column) => canonical(column) === canonical(name));
}

export function missingVariables(variables: readonly string[], columns: readonly string[]): string[] {
  const present = new Set(columns.map(canonical));
  return variables.filter((name) => !present.has(canonical(name)));
}

export function hasUnmatchedBraces(text: string): boolean {
  return text.split("{").length !== text.split("}").length;
}
