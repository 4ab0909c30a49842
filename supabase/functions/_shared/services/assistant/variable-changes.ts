import { looseText } from "./material.ts";

export interface Renaming {
  from: string[];
  to: string[];
}

function mentions(wish: string, variable: string): boolean {
  const words = (text: string): string => ` ${looseText(text.replace(/[^\p{L}\p{M}\p{N}_]+/gu, " "))} `;
  return words(wish).includes(words(variable));
}

/** A variable may go only for a new one, and only when the user's wish names both. */
export function askedRenaming(wish: string, before: string[], after: string[]): Renaming {
  const from = before.filter((name) => !after.includes(name) && mentions(wish, name));
  const to = after.filter((name) => !before.includes(name) && mentions(wish, name));
  return from.length > 0 && to.length > 0 ? { from, to } : { from: [], to: [] };
}

function inBraces(names: string[]): string {
  return names.map((name) => `{${name}}`).join(", ");
}

/** The model's note is about its own draft, so this adds what became of the variables. */
export function noteOnVariables({ from, to }: Renaming, restored: string[]): string[] {
  return [
    ...(from.length > 0
      ? [
          `This prompt now reads ${inBraces(to)} in place of ${inBraces(from)}. Its samples need a column to match.`,
        ]
      : []),
    ...(restored.length > 0
      ? [
          `The draft left out ${inBraces(restored)}, which Assay put back. To drop a variable, edit the prompt yourself.`,
        ]
      : []),
  ];
}
