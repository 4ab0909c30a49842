import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { createDataset, importFile, ticketsCsv } from "../../support/datasets.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack } = await useProduct();
const user = await stack.signUp();

const rpc = (name, args) => rowsOf(user.db.rpc(name, args));
const valuesOf = (rows) => rows.map(({ variable_values }) => variable_values);
const storedRows = (id) =>
  stack.sql("select variable_values, generated from dataset_rows where dataset_id = $1 order by position", [
    id,
  ]);

function importInto(p_dataset) {
  const ids = { p_dataset, p_import: randomUUID() };
  return {
    stage: (p_start, ...p_rows) => rpc("stage_import", { ...ids, p_start, p_rows }),
    publish: (p_count, p_replace = false) =>
      rpc("publish_import", { ...ids, p_count, p_columns: ["question"], p_replace }),
    discard: () => rpc("discard_import", ids),
  };
}

async function everyReading(task) {
  const p_dataset = task.datasetId;
  const rowsIn = async (id) => valuesOf(await storedRows(id));
  const { row_count, columns } = await callApi(user, "GET", `/datasets/${p_dataset}`);
  const run = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const copiedTask = await rpc("duplicate_task", { p_task: task.id });
  const [copiedSamples] = await rowsOf(user.db.from("datasets").select("id").eq("task_id", copiedTask));
  const page = (p_search) => rpc("dataset_page", { p_dataset, p_limit: 9, p_offset: 0, p_search });
  return {
    row_count,
    columns,
    sizes: await rpc("column_sizes", { p_dataset }),
    split: await rpc("preview_split", { p_task: task.id, p_dataset, p_columns: ["question"], p_seed: 1 }),
    lists: [
      valuesOf(
        await rowsOf(user.db.from("dataset_rows").select().eq("dataset_id", p_dataset).order("position")),
      ),
      valuesOf((await page("")).items),
      valuesOf((await page("row")).items),
      (await rpc("dataset_rows_after", { p_dataset, p_after: 0 })).rows,
      await rpc("first_cells", { p_dataset, p_columns: ["question", "extra"], p_limit: 9 }),
      valuesOf(
        await stack.sql("select variable_values from run_rows where run_id = $1 order by position", [run.id]),
      ),
      await rowsIn(await rpc("duplicate_dataset", { p_dataset })),
      await rowsIn(copiedSamples.id),
    ],
  };
}

test("no reader sees a staged row until it is published, and then all do", async () => {
  const [old, staged] = [{ question: "old row" }, { question: "new row", extra: "x" }];
  const task = await createTask(user, { rows: [old] });
  const before = await everyReading(task);
  const { stage, publish } = importInto(task.datasetId);
  await stage(0, staged);
  expect(valuesOf(await storedRows(task.datasetId))).toEqual([old, staged]);
  expect(await everyReading(task)).toEqual(before);

  await publish(1);
  const after = await everyReading(task);
  expect(after).toMatchObject({ row_count: 2, columns: ["question", "extra"] });
  expect(after.lists).toEqual(before.lists.map(() => [old, staged]));
});

test("a routine that row-level security does not bind goes by published rows, unless it is listed here", async () => {
  const users = await stack.sql(
    String.raw`select proname from pg_proc where (prosecdef or pronamespace = 'private'::regnamespace)
      and prosrc ~ '(?<!insert into )public\.dataset_rows' order by 1`,
  );
  const givenPublishedRows = ["create_optimization", "dataset_page"];
  const meantForStagedRows = [
    "copy_task_files",
    "drop_chunk",
    "move_rows",
    "publish_import",
    "sweep_files",
    "write_chunk",
  ];
  expect(users.map(({ proname }) => proname)).toEqual([...givenPublishedRows, ...meantForStagedRows].sort());
});

test("an import lands in one piece, behind what was added meanwhile", async () => {
  const id = await createDataset(user);
  const { stage, publish } = importInto(id);
  await stage(0, { question: "1" });
  await callApi(user, "POST", `/datasets/${id}/samples`, { variable_values: { question: "by hand" } });
  await stage(1, { question: "2" });
  await publish(2);
  expect(valuesOf(await storedRows(id)).map(({ question }) => question)).toEqual(["by hand", "1", "2"]);
  expect(await callApi(user, "GET", `/datasets/${id}`)).toMatchObject({ row_count: 3 });
});

test("a long import that is refused at its end is dropped whole", async () => {
  const id = await createDataset(user);
  const wide = Array.from({ length: 200 }, (_, index) => `c${index}`).join();
  await importFile(stack, user, id, `${wide}\n${wide}`);
  expect((await importFile(stack, user, id, ticketsCsv(4500))).status).toBe(413);
  expect(await storedRows(id)).toHaveLength(1);
});

test("a copy that was cut short is in no list, and expires", async () => {
  const id = await createDataset(user, "Cut short");
  await importFile(stack, user, id, ticketsCsv(450));
  const { copy, count, last } = await rpc("stage_copy", { p_dataset: id });
  await rpc("stage_copy", { p_dataset: id, p_copy: copy, p_start: count, p_after: last });
  expect(await storedRows(copy)).toHaveLength(400);
  expect((await callApi(user, "GET", "/datasets")).map(({ id }) => id)).not.toContain(copy);

  await stack.sql("update import_chunks set created_at = now() - interval '2 hours' where dataset_id = $1", [
    copy,
  ]);
  await rowsOf(stack.service().rpc("expire_old_records"));
  expect(await stack.sql("select id from datasets where name like 'Cut short%'")).toEqual([{ id }]);
  expect(await storedRows(id)).toHaveLength(450);
});

test("edits and other imports leave staged rows alone, and the count stays right", async () => {
  const id = await createDataset(user);
  const [first, second, dropped] = [importInto(id), importInto(id), importInto(id)];
  await first.stage(0, { question: "1" });
  await second.stage(0, { question: "2" });
  await dropped.stage(0, { question: "3", gone: "" });
  await rowsOf(user.db.from("dataset_rows").delete().eq("dataset_id", id));
  await callApi(user, "POST", `/datasets/${id}/samples`, { variable_values: { question: "replaced" } });
  await second.publish(1, true);
  await dropped.discard();
  await first.publish(1);
  expect(valuesOf(await storedRows(id))).toEqual([{ question: "2" }, { question: "1" }]);
  expect(await callApi(user, "GET", `/datasets/${id}`)).toMatchObject({
    row_count: 2,
    columns: ["question"],
  });
});

test("chunks keep their order, whichever arrives first or twice", async () => {
  const id = await createDataset(user);
  const { stage, publish } = importInto(id);
  for (const start of [2, 0, 0, 3, 1, 2, 1]) await stage(start, { question: String(start) });
  await publish(4);
  expect(valuesOf(await storedRows(id)).map(({ question }) => question)).toEqual(["0", "1", "2", "3"]);
});

test("a copy that is made in steps equals its original", async () => {
  const id = await createDataset(user);
  await importFile(stack, user, id, ticketsCsv(450));
  await stack.sql("update dataset_rows set generated = position % 3 = 0 where dataset_id = $1", [id]);
  await importInto(id).stage(0, { ticket: "not yet" });
  const copy = await callApi(user, "POST", `/datasets/${id}/duplicate`);
  expect(copy).toMatchObject({ name: "Tickets (copy)", row_count: 450, columns: ["ticket", "label"] });
  expect(await storedRows(copy.id)).toEqual((await storedRows(id)).slice(0, 450));
});

test("a copy is of one moment, though its original keeps changing", async () => {
  const id = await createDataset(user, "Changing");
  await importFile(stack, user, id, ticketsCsv(2000));
  const relabel = (label) =>
    stack.sql(
      "update dataset_rows set variable_values = variable_values || jsonb_build_object('label', $2::text) where dataset_id = $1",
      [id, label],
    );
  await relabel("0");
  const state = { copy: undefined };
  const copying = callApi(user, "POST", `/datasets/${id}/duplicate`).then((copy) => (state.copy = copy));
  for (let turn = 1; !state.copy && turn < 500; turn++) await relabel(String(turn));
  const rows = valuesOf(await storedRows((await copying).id));
  expect([rows.length, new Set(rows.map(({ label }) => label)).size]).toEqual([2000, 1]);
  expect(await stack.sql("select id from datasets where name = 'Changing (copy)'")).toHaveLength(1);
});

test("a large file is refused with its cause, like a small one", async () => {
  const { status, body } = await importFile(
    stack,
    user,
    await createDataset(user),
    `${ticketsCsv(5000)}"open\n`,
  );
  expect([status, body.detail]).toEqual([400, expect.stringContaining("Row 5002 opens a quote")]);
});
