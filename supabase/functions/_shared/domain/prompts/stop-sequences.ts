const MEANINGS: Record<string, string> = { n: "\n", r: "\r", t: "\t", s: " ", ",": ",", "\\": "\\" };
const ESCAPES = Object.fromEntries(Object.entries(MEANINGS).map(([code, text]) => [text, `\\${code}`]));

/** Reads a comma-separated line. A backslash that starts no escape is itself. */
export function readStopSequences(line: string): string[] {
  return (line.match(/(\\[\\,]|[^,])+/g) ?? [])
    .map((part) => part.replace(/^ +| +$/g, ""))
    .map((part) => part.replace(/\\([nrts,\\])/g, (escape, code: string) => MEANINGS[code] ?? escape))
    .filter(Boolean);
}

export function writeStopSequences(sequences: string[]): string {
  return sequences
    .map((sequence) => sequence.replace(/[\n\r\t,\\]|^ | $/g, (text) => ESCAPES[text] ?? text))
    .join(", ");
}
