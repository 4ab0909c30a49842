import { stringifyJson } from "@domain/exact-json.ts";
import { decodeText, detectEncoding } from "@domain/files/decode.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePrompt } from "../../../cli/eval/prompts.ts";
import { SEEDED } from "../property.ts";
import { gridOf, read } from "./read.ts";

const decoded = (bytes) => decodeText(bytes, detectEncoding(bytes).encoding);
const latin = (text) => Buffer.from(text, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");

const WRITERS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark": (text) => Buffer.from(`\uFEFF${text}`),
  "Windows-1252": latin,
  "UTF-16": (text) => utf16(`\uFEFF${text}`),
  "big-endian UTF-16": (text) => utf16(`\uFEFF${text}`).swap16(),
  "UTF-16 with no mark": utf16,
  "big-endian UTF-16 with no mark": (text) => utf16(text).swap16(),
};
const WESTERN = "à é Åsa Niño grün Größe £5 20°C ½ Çà blåbær São ¿Qué? ÄÖÜ the late order is".split(" ");

test.each(Object.entries(WRITERS))("short Western text is read from %s", async (_name, write) => {
  expect((await gridOf(write("ware;preis\nTee, grün;3,50\n")))[1]).toEqual(["Tee, grün", "3,50"]);
  expect((await gridOf(write("first,last\nÅsa,Niño")))[1]).toEqual(["Åsa", "Niño"]);
  expect(parsePrompt("a.txt", write("Grüße {name}\r\n\r\n")).messages[0].content).toBe("Grüße {name}");
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...WESTERN), { minLength: 1, maxLength: 6 }), (words) => {
      const text = `name,note\nx,${words.join(" ")}\n`;
      expect(decoded(write(text))).toBe(text);
    }),
    SEEDED,
  );
});

test("Windows-1252 keeps its euro sign and curly quotes, and is named as a guess", async () => {
  expect(await read(latin("a\ndon\x92t pay 3 \x80\n"))).toMatchObject({
    table: { rows: [["don’t pay 3 €"]] },
    warnings: [expect.stringContaining("read as windows-1252")],
  });
});

test("one accent at the end of a long file decides", () => {
  const text = `${"the cat is in the hat\n".repeat(15_000)}café\n`;
  for (const bytes of [Buffer.from(text), latin(text)]) expect(decoded(bytes).slice(-5)).toBe("café\n");
});

test.each([
  [
    "windows-1251",
    "cbe0ecefe020ece8e3e0e5f220e2e5f1fc20e4e5edfc20e820ede520e3eef0e8f2",
    "Лампа мигает весь день и не горит",
  ],
  ["shift_jis", "8e8482cc928d95b682cd8da182c782b182c982a082e882dc82b782a9", "私の注文は今どこにありますか"],
])("%s is detected, and can be overruled", async (encoding, hex, text) => {
  const bytes = Buffer.concat([Buffer.from("a\n"), Buffer.from(hex, "hex")]);
  expect(await read(bytes)).toMatchObject({ table: { rows: [[text]] }, settings: { encoding } });
  await expect(gridOf(bytes, { encoding: "utf-8" })).rejects.toThrow("Line 2 is not valid UTF-8");
});

test("an encoding that is never guessed can be chosen", async () => {
  expect(await gridOf(latin("a\n\xb3\xf3d\x9f"), { encoding: "windows-1250" })).toEqual([["a"], ["łódź"]]);
});

test("an empty prompt file is refused", () => {
  expect(() => parsePrompt("a.txt", Buffer.from(""))).toThrow("Cannot read a.txt: The file is empty.");
});

test("a JSON prompt file keeps every digit", () => {
  const text = '{"output_schema":{"const":9007199254740993}}';
  expect(stringifyJson(parsePrompt("a.json", utf16(`\uFEFF${text}`)))).toBe(text);
});
