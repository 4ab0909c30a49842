import { type Encoding, FileProblem, type Findings } from "./table.ts";

const SAMPLE_BYTES = 4096;

export function startsWith(bytes: Uint8Array, ...mark: number[]): boolean {
  return mark.every((byte, index) => bytes[index] === byte);
}

function tryDecode(bytes: Uint8Array, encoding: Encoding): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** By its byte-order mark, or else by the zero that pairs with each Latin letter, digit and separator. */
export function detectUtf16(bytes: Uint8Array): Encoding | undefined {
  if (startsWith(bytes, 0xff, 0xfe)) return "utf-16le";
  if (startsWith(bytes, 0xfe, 0xff)) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zerosAt = (parity: number): number =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) < Math.max(3, sample.length / 10, 4 * Math.min(even, odd))) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

function count(text: string, pattern: RegExp): number {
  let found = 0;
  while (pattern.test(text)) found += 1;
  return found;
}

/** Bytes do not say which older encoding they are in, so only Western text is guessed at. */
function decodeLegacy(bytes: Uint8Array, findings: Findings): string {
  const lenient = new TextDecoder().decode(bytes);
  if (count(lenient, /[^\0-\x7f\uFFFD]/g) >= count(lenient, /\uFFFD/g)) {
    const line = count(lenient.slice(0, lenient.indexOf("\uFFFD")), /\n/g) + 1;
    throw new FileProblem(
      `Line ${line} is not valid UTF-8. Choose the file's encoding, or save it as UTF-8.`,
    );
  }
  const text = new TextDecoder("windows-1252").decode(bytes);
  if (count(text, /[^\0-\x7f]{4}/g) * 8 > count(text, /[^\0-\x7f]/g))
    throw new FileProblem(
      "The file is neither UTF-8 nor Western text. Choose its encoding, or save it as UTF-8.",
    );
  findings.settings.encoding = "windows-1252";
  findings.warnings.push(
    "The file is not UTF-8, so it was read as windows-1252. If letters look wrong, choose another encoding.",
  );
  return text;
}

export function decodeText(bytes: Uint8Array, findings: Findings): string {
  if (startsWith(bytes, 0xff, 0xfe, 0, 0) || startsWith(bytes, 0, 0, 0xfe, 0xff))
    throw new FileProblem("The file's encoding is UTF-32. Save it as UTF-8.");
  const known = findings.settings.encoding ?? detectUtf16(bytes);
  const text = tryDecode(bytes, known ?? "utf-8");
  if (text === undefined && known === undefined) return decodeLegacy(bytes, findings);
  findings.settings.encoding = known ?? "utf-8";
  if (text === undefined)
    throw new FileProblem(`The file is not valid ${findings.settings.encoding}. Choose another encoding.`);
  return text;
}
