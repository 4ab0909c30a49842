import type { Encoding } from "./table.ts";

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
  cp874: "windows-874",
  "koi8-r": "koi8-r",
  cp866: "ibm866",
  cp932: "shift_jis",
  euc_jis_2004: "euc-jp",
  gb18030: "gb18030",
  big5hkscs: "big5",
  cp949: "euc-kr",
};

/** `sample` has one character for each byte. */
export async function guessEncoding(sample: string): Promise<Encoding | undefined> {
  // Its models take 60 MB, so only a file that needs them loads them.
  const { chardet } = await import("jschardet");
  const bytes = Uint8Array.from(sample, (character) => character.charCodeAt(0));
  const { encoding } = chardet.detect(bytes, { includeEncodings: Object.keys(GUESSES), compatNames: false });
  return GUESSES[encoding ?? ""];
}
