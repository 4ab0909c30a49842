import { writeXlsx } from "@domain/files/xlsx/write-xlsx.ts";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { workbook } from "../../support/workbook.ts";
import { gridOf, read } from "./read.ts";

test("an absent cell is empty, and the cells after it keep their columns", async () => {
  const rows = [["Report"], [], ["a", "b", "c"], ["1", null, "3"], [], ["4", "5"]];
  expect(await gridOf(workbook({ Data: rows }))).toEqual([
    ["a", "b", "c"],
    ["1", "", "3"],
    ["4", "5", ""],
  ]);
});

test.each([
  [{ value: 45356, format: 14 }, "2024-03-05"],
  [{ value: 45356.5, format: "dd/mm/yyyy hh:mm" }, "2024-03-05 12:00:00"],
  [{ value: 0.75, format: 20 }, "18:00:00"],
  [{ value: 731, format: "00000" }, "00731"],
  [{ value: 2.1, format: 2 }, "2.10"],
  [{ value: 3.14159, format: "0.00" }, "3.14159"],
  [{ value: "0.30000000000000004" }, "0.3"],
  [{ value: "1E-7" }, "0.0000001"],
  [{ value: "-1.2345E-10", format: "0.00" }, "-0.00000000012345"],
  [{ value: "1E+21" }, "1000000000000000000000"],
  [{ value: "9007199254740993" }, "9007199254740993"],
  [{ value: "9007199254740993.0" }, "9007199254740993"],
  [{ type: "b", xml: "<v>1</v>" }, "TRUE"],
  [{ type: "str", xml: "<f>A1</f><v>result</v>" }, "result"],
  [
    { type: "inlineStr", xml: "<is><r><t>漢 </t></r><r><t>&#128512;</t></r><rPh><t>かん</t></rPh></is>" },
    "漢 😀",
  ],
])("the cell %j reads %j", async (cell, text) => {
  expect(await gridOf(workbook({ Data: [["a"], [cell]] }))).toEqual([["a"], [text]]);
});

test("dates count from 1904 where the workbook says so", async () => {
  const file = workbook({ Data: [["a"], [{ value: 43894, format: 14 }]] }, { properties: 'date1904="1"' });
  expect(await gridOf(file)).toEqual([["a"], ["2024-03-05"]]);
});

test("the first sheet after the cover is read, and another can be chosen", async () => {
  const file = workbook({
    Cover: [["Export"], ["March"]],
    Train: [["a"], ["1"], ["2"], ["3"]],
    Test: [["b"], ["2"]],
  });
  expect(await read(file)).toMatchObject({
    sheets: ["Cover", "Train", "Test"],
    settings: { sheet: "Train" },
    warnings: [expect.stringContaining('Only "Train" was read')],
  });
  expect(await gridOf(file, { sheet: "Test" })).toEqual([["b"], ["2"]]);
  await expect(gridOf(file, { sheet: "Other" })).rejects.toThrow('no sheet "Other"');
});

test("a formula that was never calculated is named", async () => {
  const { warnings } = await read(
    workbook({
      Data: [
        ["a", "b"],
        ["1", { type: "n", xml: "<f>A2</f><v/>" }],
      ],
    }),
  );
  expect(warnings).toEqual([expect.stringContaining("Cell B2 holds a formula with no saved result")]);
});

test("a zip bomb is refused, whatever size it declares", async () => {
  const bomb = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(21 * 2 ** 20) }, { level: 1 }));
  await expect(gridOf(bomb)).rejects.toThrow("limit of 20 MB unzipped");
  bomb.writeUInt32LE(100, 22);
  bomb.writeUInt32LE(100, bomb.lastIndexOf("PK\x01\x02") + 24);
  await expect(gridOf(bomb)).rejects.toThrow("limit of 20 MB unzipped");
});

test("half a workbook, and another kind of archive, are refused", async () => {
  await expect(gridOf(workbook({ Data: [["a"], ["1"]] }).subarray(0, 400))).rejects.toThrow(
    "damaged or incomplete",
  );
  await expect(gridOf(zipSync({ "a.txt": new Uint8Array(1) }))).rejects.toThrow("not an XLSX workbook");
});

test("a cell too long for a spreadsheet is refused by name, not cut", async () => {
  const longest = "x".repeat(32_767);
  expect(await gridOf(writeXlsx({ columns: ["a"], rows: [[longest]] }))).toEqual([["a"], [longest]]);
  expect(() =>
    writeXlsx({
      columns: ["a", "b"],
      rows: [
        ["", ""],
        ["", `${longest}x`],
      ],
    }),
  ).toThrow('Row 2, column "b" is over XLSX\'s limit of 32,767 characters');
});
