import { guessEncoding } from "./guess-encoding.ts";
import { type Encoding, FileProblem } from "./table.ts";

const SAMPLE_BYTES = 65_536;
/** Four or more bytes beyond ASCII in a row. The pairs of Shift JIS and Big5 may end in an ASCII byte. */
const OTHER_SCRIPT = /(?:[\x81-\x9f\xa1-\xc6][@-~]|[\x80-\xff]){4,}/g;

function sampleOf(bytes: Uint8Array): string {
  return Array.from(bytes.subarray(0, SAMPLE_BYTES), (byte) => String.fromCharCode(byte)).join("");
}

function beyondAscii(text: string): string {
  return text.replace(/[\0-\x7f]+/g, "");
}

/** A damaged byte among good letters does not make it another encoding: decoding then names the line. */
function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    const letters = beyondAscii(new TextDecoder().decode(bytes));
    return letters.replaceAll("\uFFFD", "").length * 2 >= letters.length;
  }
}

export async function detectEncoding(bytes: Uint8Array): Promise<{ encoding: Encoding; isGuess: boolean }> {
  const start = sampleOf(bytes);
  if (/^(\xff\xfe\0\0|\0\0\xfe\xff)/.test(start))
    throw new FileProblem("The file's encoding is UTF-32. Save it as UTF-8.");
  if (start.startsWith("\xff\xfe")) return { encoding: "utf-16le", isGuess: false };
  if (start.startsWith("\xfe\xff")) return { encoding: "utf-16be", isGuess: false };

  // UTF-16 has more than a stray NUL or two. The detector wants ten bytes, so a short file is repeated.
  const wide = start.split("\0", 4).length > 3 ? await guessEncoding(start.padEnd(10, start)) : undefined;
  if (wide?.startsWith("utf-16")) return { encoding: wide, isGuess: true };
  if (isUtf8(bytes)) return { encoding: "utf-8", isGuess: false };

  // The detector sees only words of another script: English rows outweigh them, and a lone `à` is Russian to it.
  const sample = sampleOf(bytes.subarray(bytes.findIndex((byte) => byte > 0x7f)));
  const words = sample.match(OTHER_SCRIPT)?.join(" ") ?? "";
  const isWestern = beyondAscii(words).length * 2 <= beyondAscii(sample).length;
  return { encoding: (isWestern ? undefined : await guessEncoding(words)) ?? "windows-1252", isGuess: true };
}

export function decodeText(bytes: Uint8Array, encoding: Encoding): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // As a stream, or Node 20 takes Windows-1252 for Latin-1, and loses € and curly quotes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    const [valid = ""] = new TextDecoder(encoding).decode(bytes).split("\uFFFD", 1);
    throw new FileProblem(
      `Line ${valid.split("\n").length} is not valid ${encoding.toUpperCase()}. Save the file as UTF-8, or choose its encoding.`,
    );
  }
}

/** A text file in any encoding. The note, which follows the file's name, tells of a guess. */
export async function readText(bytes: Uint8Array): Promise<{ text: string; note?: string }> {
  const { encoding, isGuess } = await detectEncoding(bytes);
  return {
    text: decodeText(bytes, encoding),
    note: isGuess ? `is not UTF-8, so it was read as ${encoding}.` : undefined,
  };
}
