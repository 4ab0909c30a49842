import { chardet } from "jschardet";
import { type Encoding, FileProblem } from "./table.ts";

/**
 * What the detector may guess, by its names. Windows-1250, Windows-1254 and Mac Roman can only be chosen,
 * because a short Western file passes for any of them.
 */
const GUESSES: Record<string, Encoding> = {
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
  cp1251: "windows-1251",
  cp1253: "windows-1253",
  cp1255: "windows-1255",
  cp1256: "windows-1256",
  cp932: "shift_jis",
  gb18030: "gb18030",
  big5hkscs: "big5",
  cp949: "euc-kr",
};

/** What it can tell for certain: valid UTF-8, or a byte-order mark. */
const CERTAIN = ["ascii", "utf-8", "utf-8-sig", "utf-16"];

/** The lead in confidence that another script needs: a column of `5 à 7` reads as Russian by 0.2. */
const LEAD_OVER_WESTERN = 0.25;

export function detectEncoding(bytes: Uint8Array): { encoding: Encoding; isGuess: boolean } {
  const [best] = chardet
    .detectAll(bytes, {
      includeEncodings: [...CERTAIN, ...Object.keys(GUESSES)],
      compatNames: false,
      ignoreThreshold: true,
      maxBytes: Math.max(1, bytes.length),
    })
    .map(({ encoding, confidence }) => ({
      encoding,
      score: confidence + (encoding === "cp1252" ? LEAD_OVER_WESTERN : 0),
    }))
    .sort((a, b) => b.score - a.score);
  // It leaves the byte order to the mark, and names no encoding for text with a NUL in it.
  if (best?.encoding === "utf-16")
    return { encoding: bytes[0] === 0xfe ? "utf-16be" : "utf-16le", isGuess: false };
  const guess = GUESSES[best?.encoding ?? ""];
  return { encoding: guess ?? "utf-8", isGuess: guess !== undefined };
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
