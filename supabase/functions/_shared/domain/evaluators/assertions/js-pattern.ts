import { compilePattern } from "../checks/pattern.ts";

const SPACES = String.raw`\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`;
const OUTSIDE_A_CLASS = new Map([
  [String.raw`\s`, `[${SPACES}]`],
  [String.raw`\S`, `[^${SPACES}]`],
  [".", String.raw`[^\n\r\u2028\u2029]`],
]);
const PIECE = /\\.|\[(?:\\.|[^\]\\])*\]|\./gs;
/** Both engines take these, and mean different things by them. */
const AMBIGUOUS = /^\\[aApPzZQECk]$|^\[\^?\]$|^\[.*(\[:|\\[SbpP])/s;

/** JavaScript counts each half of an emoji as a character, so each half becomes a code point of its own. */
function inCodeUnits(text: string): string {
  return text.replace(/[\ud800-\udfff]/g, (half) =>
    String.fromCodePoint(0xf0000 + half.charCodeAt(0) - 0xd800),
  );
}

function translate(piece: string): string {
  if (AMBIGUOUS.test(piece)) throw new Error(`The pattern cannot be used: ${piece} is not supported.`);
  if (!piece.startsWith("[")) return OUTSIDE_A_CLASS.get(piece) ?? piece;
  return piece.replace(/\\./gs, (escape) => (escape === String.raw`\s` ? SPACES : escape));
}

/** Matches as a JavaScript pattern without flags would, but in linear time. Throws where it cannot. */
export function compileJsPattern(source: string): (text: string) => boolean {
  const compiled = compilePattern(inCodeUnits(new RegExp(source).source.replace(PIECE, translate)));
  return (text) => compiled.test(inCodeUnits(text));
}
