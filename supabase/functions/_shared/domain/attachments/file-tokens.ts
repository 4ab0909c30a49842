import { BYTES_PER_TOKEN } from "../models/input-size.ts";
import { sumOf, type UsedFile } from "./file-facts.ts";

// Tokens follow pixels, not bytes. The figures are the providers' own for the detail "high", which is what is sent.

interface Family {
  names: RegExp;
  tokens: (width: number, height: number) => number;
  /** For any one picture. */
  most: number;
}

/** The picture is shrunk into 2,048 px, and then to 768 px on its short side. */
function tiled(base: number, perTile: number): Omit<Family, "names"> {
  return {
    tokens(width, height) {
      const scale = Math.min(1, 2048 / Math.max(width, height), 768 / Math.min(width, height));
      const across = (side: number): number => Math.ceil(Math.round(side * scale) / 512);
      return base + perTile * across(width) * across(height);
    },
    most: base + 8 * perTile,
  };
}

function patched(side: number, mostPatches: number, multiplier: number): Omit<Family, "names"> {
  return {
    tokens: (width, height) =>
      multiplier * Math.min(mostPatches, Math.ceil(width / side) * Math.ceil(height / side)),
    most: multiplier * mostPatches,
  };
}

/** For a model whose multiplier is not published, the bound takes the highest that any has had. */
const ANY_OTHER = { ...patched(32, 2500, 1.2), most: 2500 * 2.46 };

const FAMILIES: Family[] = [
  { names: /gpt-4o-mini/, ...tiled(2833, 5667) },
  { names: /gpt-4(o|\.1(?!-mini|-nano))/, ...tiled(85, 170) },
  { names: /gpt-4\.1-mini/, ...patched(32, 1536, 1.62) },
  { names: /claude-/, ...patched(28, 4784, 1) },
  { names: /gemini-/, tokens: () => 1120, most: 2240 },
];

/** What these files add to a call's input. A PDF counts a picture of each page, and its text. */
export function fileTokens(model: string, files: UsedFile[]): { expected: number; most: number } {
  const { tokens, most } = FAMILIES.find(({ names }) => names.test(model)) ?? ANY_OTHER;
  const pictures = files.reduce((sum, { facts }) => sum + facts.pages * tokens(facts.width, facts.height), 0);
  const text = sumOf(files, "text_bytes");
  return {
    expected: Math.ceil(pictures + text / BYTES_PER_TOKEN),
    // One more for each, which rounding may add.
    most: Math.ceil(sumOf(files, "pages") * (most + 1)) + text,
  };
}
