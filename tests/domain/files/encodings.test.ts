import { stringifyJson } from "@domain/exact-json.ts";
import { decodeText, detectEncoding } from "@domain/files/decode.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePrompt } from "../../../cli/eval/prompts.ts";
import { SEEDED } from "../property.ts";
import { gridOf, read } from "./read.ts";

const decoded = async (bytes) => decodeText(bytes, (await detectEncoding(bytes)).encoding);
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
  expect((await parsePrompt("a.txt", write("Grüße {name}\r\n\r\n"))).messages[0].content).toBe(
    "Grüße {name}",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...WESTERN), { minLength: 1, maxLength: 6 }), async (words) => {
      const text = `name,note\nx,${words.join(" ")}\n`;
      expect(await decoded(write(text))).toBe(text);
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

test("one accent at the end of a long file decides", async () => {
  const text = `${"the cat is in the hat\n".repeat(15_000)}café\n`;
  for (const bytes of [Buffer.from(text), latin(text)])
    expect((await decoded(bytes)).slice(-5)).toBe("café\n");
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

test.each([
  [
    "windows-1251",
    "вопрос;ответ\nСтолица России;Москва\nСтолица Франции;Париж",
    "e2eeeff0eef13beef2e2e5f20ad1f2eeebe8f6e020d0eef1f1e8e83bcceef1eae2e00ad1f2eeebe8f6e020d4f0e0edf6e8e83bcfe0f0e8e6",
  ],
  [
    "koi8-r",
    "вопрос;ответ\nСтолица России;Москва\nСтолица Франции;Париж",
    "d7cfd0d2cfd33bcfd4d7c5d40af3d4cfccc9c3c120f2cfd3d3c9c93bedcfd3cbd7c10af3d4cfccc9c3c120e6d2c1cec3c9c93bf0c1d2c9d6",
  ],
  [
    "ibm866",
    "вопрос;ответ\nСтолица России;Москва\nСтолица Франции;Париж",
    "a2aeafe0aee13baee2a2a5e20a91e2aeaba8e6a02090aee1e1a8a83b8caee1aaa2a00a91e2aeaba8e6a02094e0a0ade6a8a83b8fa0e0a8a6",
  ],
  ["windows-874", "a\nสวัสดีครับ วันนี้อากาศดี", "610acac7d1cab4d5a4c3d1ba20c7d1b9b9d5e9cdd2a1d2c8b4d5"],
  [
    "euc-jp",
    "a\nこんにちは、今日はいい天気ですね",
    "610aa4b3a4f3a4cba4c1a4cfa1a2baa3c6fca4cfa4a4a4a4c5b7b5a4a4c7a4b9a4cd",
  ],
  ["gb18030", "问题,答案\n你好,是\n天气,否\n", "cecacce22cb4f0b0b80ac4e3bac32ccac70accecc6f82cb7f10a"],
  ["big5", "a\n我的訂單現在在哪裡", "610aa7daaabaad71b3e6b27ba662a662adfeb8cc"],
])("a short file in %s is read", async (encoding, text, hex) => {
  const bytes = Buffer.from(hex, "hex");
  expect(await detectEncoding(bytes)).toEqual({ encoding, isGuess: true });
  expect(decodeText(bytes, encoding)).toBe(text);
});

test("English rows do not outweigh their Russian labels", async () => {
  const rows = "My card payment was declined at the store,\xe2\xee\xef\xf0\xee\xf1\n".repeat(50);
  expect((await gridOf(latin(`text,label\n${rows}`)))[50][1]).toBe("вопрос");
});

test.each([
  "BMI,Größe\n22,180",
  "MZ,Größe\n1,2",
  "ID3,Größe\n1,2",
  "a,b\nKöln,x\n\x1a",
  "a,b\nKöln,x\0y\n",
  `hours\n${"5 à 7\n".repeat(200)}`,
  `sum\n${"5 × 3 ÷ 2\n".repeat(200)}`,
  "a\n«\xa0été\xa0»\nhétérogénéité\n",
])("Windows-1252 %#, which the detector alone misreads, is read", async (text) => {
  expect(await decoded(latin(text))).toBe(text);
});

test("a stray NUL is not UTF-16, and three characters of UTF-16 are", async () => {
  expect(await decoded(Buffer.from("a,b\nx\0y,é\n"))).toBe("a,b\nx\0y,é\n");
  for (const text of ["a\n1", "a\n1\n", "问题,答案\n你好,是\n天气,否\n"])
    for (const bytes of [utf16(text), utf16(text).swap16()]) expect(await decoded(bytes)).toBe(text);
});

test("a damaged byte in UTF-8 is refused by line, and UTF-32 by name", async () => {
  const rows = Buffer.from(`text,label\n${"Grüße aus Köln,schön\n".repeat(40)}`);
  await expect(gridOf(Buffer.concat([rows, latin("it\x92s,a\n")]))).rejects.toThrow(
    "Line 42 is not valid UTF-8",
  );
  await expect(gridOf(latin("\xff\xfe\0\0a\0\0\0"))).rejects.toThrow("UTF-32");
});

test("an encoding that is never guessed can be chosen", async () => {
  expect(await gridOf(latin("a\n\xb3\xf3d\x9f"), { encoding: "windows-1250" })).toEqual([["a"], ["łódź"]]);
});

test("an empty prompt file is refused", async () => {
  await expect(parsePrompt("a.txt", Buffer.from(""))).rejects.toThrow(
    "Cannot read a.txt: The file is empty.",
  );
});

test("a JSON prompt file keeps every digit", async () => {
  const text = '{"output_schema":{"const":9007199254740993}}';
  expect(stringifyJson(await parsePrompt("a.json", utf16(`\uFEFF${text}`)))).toBe(text);
});
