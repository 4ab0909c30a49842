import { Parser } from "htmlparser2";

export type Attributes = Record<string, string | undefined>;

interface Visitor {
  open?: (tag: string, attributes: Attributes) => void;
  /** `text` is what stands between the last opening tag and this closing one. */
  close?: (tag: string, text: string) => void;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export function walkXml(xml: string, { open, close }: Visitor): void {
  let text = "";
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        text = "";
        open?.(withoutPrefix(name), attributes);
      },
      ontext: (piece) => (text += piece),
      onclosetag: (name) => close?.(withoutPrefix(name), text),
    },
    { xmlMode: true },
  );
  parser.end(xml.replace(/\r\n?/g, "\n"));
}

export function findElements(xml: string, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(xml, { open: (tag, attributes) => tag === wanted && found.push(attributes) });
  return found;
}

/** A workbook writes what XML cannot hold as `_x000D_`. */
export function unescapeCell(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

export function escapeCell(text: string): string {
  return text
    .replace(
      /_(?=x[\da-f]{4})|[^\t\n\P{Cc}]|[\uFFFE\uFFFF]/giu,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}
