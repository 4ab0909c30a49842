import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createDataset, importFile, ticketsCsv } from "../../support/datasets.ts";
import { hasOutsideData } from "../../support/outside-data.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";
import { workbook } from "../../support/workbook.ts";

const { stack } = await useProduct();
const user = await stack.signUp();

const upload = (id, content, query?) => importFile(stack, user, id, content, query);
const exported = (id, format) =>
  fetch(`${stack.url}/functions/v1/api/datasets/${id}/export?format=${format}`, {
    headers: { Authorization: `Bearer ${user.token}` },
  });
const samplesOf = async (id, query = "") =>
  (await callApi(user, "GET", `/datasets/${id}/samples?${query}`)).map((sample) => sample.variable_values);
const stagedChunks = (id) => stack.sql("select start from public.import_chunks where dataset_id = $1", [id]);

test("datasets and samples are created, listed, changed, copied and deleted, by their owner alone", async () => {
  const id = await createDataset(user);
  const sample = await callApi(user, "POST", `/datasets/${id}/samples`, {
    variable_values: { a: "1.50", n: 2 },
  });
  expect(sample.variable_values).toEqual({ a: "1.50", n: "2" });
  const change = { variable_values: { a: "b" } };

  const stranger = await stack.signUp();
  for (const [method, path, body] of [
    ["GET", `/datasets/${id}/samples`],
    ["GET", `/datasets/${id}/export`],
    ["PUT", `/datasets/${id}`, { name: "Mine" }],
    ["POST", `/datasets/${id}/samples`, change],
    ["POST", `/datasets/${id}/duplicate`],
    ["POST", `/datasets/${id}/import`, { a: 1 }],
    ["PUT", `/datasets/${id}/samples/${sample.id}`, change],
    ["DELETE", `/datasets/samples/${sample.id}`],
    ["DELETE", `/datasets/${id}`],
  ]) {
    expect([path, (await stranger.api(method, path, body)).status]).toEqual([path, 404]);
  }

  await callApi(user, "PUT", `/datasets/${id}/samples/${sample.id}`, change);
  expect(await callApi(user, "PUT", `/datasets/${id}`, { name: "Renamed" })).toMatchObject({
    name: "Renamed",
    row_count: 1,
  });
  const copy = await callApi(user, "POST", `/datasets/${id}/duplicate`);
  const list = await user.api("GET", "/datasets?limit=1");
  expect([list.body[0].name, list.headers.get("X-Total-Count")]).toEqual(["Renamed (copy)", "2"]);
  await callApi(user, "DELETE", `/datasets/samples/${sample.id}`);
  expect([await samplesOf(id), await samplesOf(copy.id)]).toEqual([[], [{ a: "b" }]]);
  await callApi(user, "DELETE", `/datasets/${id}`);
  expect((await user.api("GET", `/datasets/${id}`)).status).toBe(404);
  expect((await user.api("POST", "/datasets", { name: " " })).status).toBe(400);
});

test("an import of several chunks keeps its order in pages, searches and the export", async () => {
  const id = await createDataset(user);
  expect((await upload(id, ticketsCsv(5200))).body).toEqual({
    imported: 5200,
    columns: ["ticket", "label"],
    warnings: [],
  });
  const orders = async (query) =>
    (await samplesOf(id, query)).map(({ ticket }) => Number(/\d+/.exec(ticket)));
  expect(await orders("limit=2&offset=2499")).toEqual([2500, 2501]);
  expect(await orders("limit=2&offset=5000")).toEqual([5001, 5002]);
  expect(await orders("limit=5&offset=5198")).toEqual([5199, 5200]);
  expect(await orders("offset=5200")).toEqual([]);
  expect(await orders("search=ORDER 519&limit=2&offset=1")).toEqual([5190, 5191]);
  expect(await orders("search=%25")).toEqual([]);
  const response = await exported(id, "csv");
  expect((await response.text()).replaceAll(/["\r]/g, "")).toBe(ticketsCsv(5200).replaceAll('"', ""));
  expect(await stagedChunks(id)).toEqual([]);
});

test("columns are matched to the task's variables, and a file adds to the rows or replaces them", async () => {
  const { datasetId: id } = await createTask(user, { prompts: ["{ticket} in {tone}"], rows: [] });
  const windows = Buffer.from("Report\r\n\r\nTicket ;preis\r\nTee, grün;3,50 \x80\r\n", "latin1");
  expect((await upload(id, windows)).body.warnings).toContain('The file has no column "tone".');
  await upload(id, workbook({ A: [["x"], ["1"]], B: [["PREIS"], ["00731"]] }), "filename=a.xlsx&sheet=B");
  expect(await samplesOf(id)).toEqual([{ ticket: "Tee, grün", preis: "3,50 €" }, { preis: "00731" }]);
  await upload(id, "tone\nkind", "mode=replace");
  expect(await callApi(user, "GET", `/datasets/${id}`)).toMatchObject({ columns: ["tone"], row_count: 1 });
  expect((await user.api("DELETE", `/datasets/${id}`)).body.detail).toContain("a task's own samples");
});

test("a file with no header, two readings, YAML or NaN is imported as the request says", async () => {
  const id = await createDataset(user);
  const headless = "lamp flickers,fault\nlate parcel,delay\n";
  expect((await upload(id, headless)).body.warnings).toEqual([expect.stringContaining("header=false")]);
  expect((await upload(id, headless, "header=false&mode=replace")).body).toEqual({
    imported: 2,
    columns: ["column_1", "column_2"],
    warnings: [],
  });
  for (const [content, query, cause] of [
    [headless, "header=false&columns=ticket", "it has 2, not 1"],
    [headless, "header=false&columns=a,a", 'Two columns are matched to "a"'],
    [headless, "header=false&columns=a,", "1 to 200 characters"],
    ["a;b,c\nx;y,z\n", "", "separator=comma or separator=semicolon"],
    ["name: Triage\nmodel: small\n", "", "YAML, but not a table"],
  ]) {
    expect(await upload(id, content, query)).toEqual({
      status: 400,
      body: { detail: expect.stringContaining(cause) },
    });
  }
  await upload(id, headless, "header=false&columns=ticket,label&mode=replace");
  await upload(id, "- ticket: 9007199254740993\n  label: no\n", "filename=rows.yaml");
  await upload(id, '{"ticket": 9007199254740993, "label": NaN}\n', "filename=rows.jsonl");
  expect(await (await exported(id, "json")).json()).toEqual([
    { ticket: "lamp flickers", label: "fault" },
    { ticket: "late parcel", label: "delay" },
    { ticket: "9007199254740993", label: "no" },
    { ticket: "9007199254740993", label: "" },
  ]);
});

test("awkward values come back from the database and from each export", async () => {
  const id = await createDataset(user);
  const rows = ['yes, "maybe"\nno', "绿茶 ☕", "=1+1", '{"a":1}', "x".repeat(200_000)].map((text) => ({
    text,
    "a,{b}": "2.10",
  }));
  await upload(id, JSON.stringify(rows), "filename=rows.json");
  for (const format of ["csv", "tsv", "json", "jsonl"]) {
    const response = await exported(id, format);
    const copy = await createDataset(user);
    expect((await upload(copy, await response.arrayBuffer(), `filename=a.${format}`)).body.columns).toEqual([
      "text",
      "a,{b}",
    ]);
    expect(await samplesOf(copy)).toEqual(rows);
  }
});

test("an import that fails leaves nothing", async () => {
  const id = await createDataset(user);
  await upload(id, "a\nkept");
  const wide = Array.from({ length: 200 }, (_, index) => `c${index}`).join();
  for (const [content, status, cause] of [
    [`${ticketsCsv(3000)}1,2,3\n`, 400, "Row 3002 has 3 cells"],
    [`${wide}\n${wide}`, 413, "take the dataset over the limit of 200 columns"],
    ["a\n".repeat(2.6 * 2 ** 20), 413, "limit of 5 MB"],
  ]) {
    expect(await upload(id, content, "mode=append")).toEqual({
      status,
      body: { detail: expect.stringContaining(cause) },
    });
  }
  expect([await samplesOf(id), await stagedChunks(id)]).toEqual([[{ a: "kept" }], []]);
});

test("staged rows are unseen, are published only when all arrived, and expire", async () => {
  const id = await createDataset(user);
  const ids = { p_dataset: id, p_import: randomUUID() };
  const stage = (p_start) => user.db.rpc("stage_import", { ...ids, p_start, p_rows: [{ a: "1" }] });
  await rowsOf(stage(0));
  await rowsOf(stage(0));
  expect((await stage(100_000)).error.message).toContain("limit of 100,000 rows");
  const { error } = await user.db.rpc("publish_import", {
    ...ids,
    p_count: 2,
    p_columns: ["a"],
    p_replace: false,
  });
  expect(error.message).toContain("Part of the import did not arrive");
  expect([await samplesOf(id), await stagedChunks(id)]).toEqual([[], [{ start: 0 }]]);

  await stack.sql("update public.import_chunks set created_at = now() - interval '2 hours'");
  await rowsOf(stack.service().rpc("expire_old_records"));
  expect(await stagedChunks(id)).toEqual([]);
  expect(await stack.sql("select id from public.dataset_rows where dataset_id = $1", [id])).toEqual([]);
});

if (hasOutsideData) {
  test("Banking77's test set imports as 3,080 rows with 77 labels", async () => {
    const id = await createDataset(user);
    const file = readFileSync(join(process.env.ASSAY_OUTSIDE_DATA, "banking77", "test.csv"));
    expect((await upload(id, file)).body).toEqual({
      imported: 3080,
      columns: ["text", "category"],
      warnings: [],
    });
    const rows = await (await exported(id, "json")).json();
    expect([rows.length, new Set(rows.map(({ category }) => category)).size]).toEqual([3080, 77]);
  });
}
