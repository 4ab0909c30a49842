import { describe, expect, test } from "vitest";
import { gridOf, read } from "./read.ts";

test("two equally good separators are offered, not guessed between", async () => {
  const content = "a;b,c\nx;y,z\n";
  const { problem, separators } = await read(content);
  expect(problem.message).toContain("separator=comma or separator=semicolon");
  expect(separators).toEqual([
    { separator: "comma", columns: ["a;b", "c"] },
    { separator: "semicolon", columns: ["a", "b,c"] },
  ]);
  expect((await gridOf(content, { separator: "semicolon" }))[1]).toEqual(["x", "y,z"]);
});

test.each([
  ["id, text, meta|tags|more\n1, hi, a|b|c", ["1", "hi", "a|b|c"]],
  ["question, labels (a|b)\nhi, x|y\nyo, z|w", ["hi", "x|y"]],
])("%j keeps its lists whole, and names the other reading", async (content, row) => {
  const { table, warnings } = await read(content);
  expect(table.rows[0]).toEqual(row);
  expect(warnings.join()).toContain("separator=pipe");
});

describe("a file with no header", () => {
  test.each([
    "lamp flickers,fault\nlate parcel,delay\n",
    "flickers,fault\nlate,delay\nbroken,fault\n",
    "Why is my parcel not here yet?\nThe lamp flickers all night long.\n",
    "tea,3.50\nmilk,1\n",
    "Ann,2024-03-05\nBo,2024-04-01\n",
    "ann@example.test,yes\nbo@example.test,no\n",
  ])("%j is warned of, and header=false keeps every row", async (content) => {
    expect((await read(content)).warnings).toEqual([
      expect.stringMatching(/^Row 1 .* looks like data.*header=false/),
    ]);
    const rows = content
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    expect(await read(content, { header: false })).toMatchObject({ table: { rows }, warnings: [] });
    expect((await read(content, { header: true })).warnings).toEqual([]);
  });

  test.each([
    "ticket text,label\nlamp flickers,fault\n",
    "Full Name,City\nAnn Lee,Rome\n",
    "customer request,team\nwhere is my parcel today,post\n",
    "country,2024\nPeru,high\n",
  ])("%j is not taken for one", async (content) => {
    expect((await read(content)).warnings).toEqual([]);
  });

  test("a title is left out, but not a first row with empty cells", async () => {
    const columns = ["column_1", "column_2"];
    expect(await gridOf("Report\n\na,b\nc,d", { header: false })).toEqual([columns, ["a", "b"], ["c", "d"]]);
    expect(await gridOf("a,\nc,d", { header: false })).toEqual([columns, ["a", ""], ["c", "d"]]);
    expect(await gridOf("a,b\nc,d", { header: false, headerRow: 2 })).toEqual([columns, ["c", "d"]]);
  });
});
