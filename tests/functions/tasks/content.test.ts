import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { choosePrompts } from "../../../cli/eval/prompts.ts";
import { variantTitle } from "../../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, generations } = await useProduct();
const user = await stack.signUp();
const call = (method, path, body?) => callApi(user, method, path, body);
const read = ({ id }) => call("GET", `/tasks/${id}`);
const columnsOf = async (id) => (await call("GET", `/datasets/${id}`)).columns;
const valuesOf = async (id) =>
  (await call("GET", `/datasets/${id}/samples`)).map((row) => row.variable_values);
const select = (task, dataset_id, { db } = user) =>
  rowsOf(db.from("tasks").update({ dataset_id }).eq("id", task.id));
const LABELLED = {
  rows: [{ question: "Why?", label: "billing" }],
  evaluators: [
    { name: "Right", type: "exact", expected_column: "label" },
    { name: "Fits", goal: "Answers {question}" },
  ],
};

async function refusal(method, path, body?) {
  const answered = await user.api(method, path, body);
  return `${answered.status} ${answered.body.detail}`;
}

describe("letters", () => {
  const lettersOf = async (task) =>
    (await read(task)).promptVariants.map(({ label, name, content }) => [label, name, content]);

  test("a new variant whose letter is taken gets a free one, also when several come at once", async () => {
    const task = await call("POST", "/tasks", { name: "Letters" });
    const add = (fields) => call("POST", `/tasks/${task.id}/variants`, fields);
    await add({ order: 1, content: "first" });
    expect(await add({ order: 1, name: "Prompt B", content: "second" })).toMatchObject({
      order: 0,
      name: "Prompt A",
    });
    const row = { task_id: task.id, position: 2, name: "Prompt C", provider: "openai", model: "gpt-4.1" };
    await Promise.all([row, row, [row, row]].map((rows) => rowsOf(user.db.from("variants").insert(rows))));
    expect(await lettersOf(task)).toEqual(
      ["second", "first", "", "", "", ""].map((content, place) => [
        variantTitle(place),
        variantTitle(place),
        content,
      ]),
    );
  });

  test("a variant that is moved to a taken letter changes places, so a program can reorder them", async () => {
    const task = await createTask(user, { prompts: ["one", "two", "three"] });
    const [one, two, three] = task.variants;
    for (const [order, { id }] of [three, one, two].entries())
      await call("PUT", `/tasks/variants/${id}`, { order });
    expect((await lettersOf(task)).map(([label, , content]) => `${label} ${content}`)).toEqual([
      "Prompt A three",
      "Prompt B one",
      "Prompt C two",
    ]);
    await rowsOf(user.db.from("variants").upsert(task.variants));
    expect((await lettersOf(task)).map(([, , content]) => content)).toEqual(["one", "two", "three"]);
  });

  test("the database and the screens spell every letter alike", async () => {
    const titles = await stack.sql(
      "select private.variant_title(n) as title from generate_series(0, 999) n order by n",
    );
    expect(titles.map(({ title }) => title)).toEqual(Array.from({ length: 1000 }, (_, n) => variantTitle(n)));
    const { id } = await call("POST", "/tasks", { name: "Many" });
    expect(await call("POST", `/tasks/${id}/variants`, { order: 26 })).toMatchObject({
      name: "Prompt AA",
      label: "Prompt AA",
    });
  });
});

test("assay eval leaves out an empty starter, unless it is named or alone", async () => {
  const chosen = async (prompts, flags = {}) =>
    (await choosePrompts(await read(await createTask(user, { prompts })), flags)).map(({ label }) => label);
  expect(await chosen(["", "Hi", ""])).toEqual(["B", "C"]);
  expect(await chosen(["", "Hi"], { variant: ["A"] })).toEqual(["A"]);
  expect(await chosen([""])).toEqual(["A"]);
});

test("a KPI's name that is taken gets a number, and two KPIs can still exchange names", async () => {
  const kpis = ["Tone", "Tone", "Facts", "Tone"].map((name, index) => ({ name, goal: `Goal ${index}` }));
  const namesOf = (task) => task.kpis.map(({ name }) => name);
  const task = await call("POST", "/tasks", { name: "Names", kpis });
  expect(namesOf(task)).toEqual(["Tone", "Tone (2)", "Facts", "Tone (3)"]);
  const put = async (list) => namesOf(await call("PUT", `/tasks/${task.id}`, { kpis: list }));
  const [tone, , facts] = task.kpis;
  expect(
    await put([
      { ...tone, name: "Facts" },
      { ...facts, name: "Tone" },
    ]),
  ).toEqual(["Facts", "Tone"]);
  expect(await put([{ name: "Tone" }, { id: facts.id }])).toEqual(["Tone (2)", "Tone"]);
  expect(await put([{ name: "Tone" }, { name: "Facts" }])).toEqual(["Tone", "Facts"]);
  await rowsOf(user.db.from("evaluators").update({ name: "Tone " }).eq("task_id", task.id).eq("position", 1));
  expect(namesOf(await read(task))).toEqual(["Tone", "Tone (2)"]);
});

test("the upgrade tells apart the letters and the names that were stored twice", async () => {
  const evaluators = [{ name: "Tone" }, { name: "Twin" }, { name: "Tone (2)" }];
  const task = await createTask(user, { prompts: ["one", "two", "three", "four"], evaluators });
  const [, two, three, four] = task.variants;
  await stack.sql(`do $$ begin
    set local session_replication_role = replica;
    update variants set position = 1, name = 'Prompt B' where id in ('${two.id}', '${three.id}');
    update variants set position = 26, name = 'Prompt 27' where id = '${four.id}';
    update evaluators set name = 'Tone' where task_id = '${task.id}' and name = 'Twin';
  end $$`);
  const folder = new URL("../../../supabase/migrations/", import.meta.url);
  const file = readdirSync(folder).find((name) => name.endsWith("_tell_twins_apart.sql"));
  await stack.sql(readFileSync(new URL(file, folder), "utf8"));

  expect(await read(task)).toMatchObject({
    kpis: [{ name: "Tone" }, { name: "Tone (3)" }, { name: "Tone (2)" }],
    promptVariants: [
      { content: "one" },
      { content: "two", label: "Prompt B", name: "Prompt B" },
      { content: "three", label: "Prompt C", name: "Prompt C" },
      { content: "four", label: "Prompt AA", name: "Prompt AA" },
    ],
  });
});

test("a KPI is duplicated whole, up to the limit", async () => {
  const task = await createTask(user, LABELLED);
  const [original] = (await read(task)).kpis;
  const path = `/tasks/${task.id}/kpis/${original.id}/duplicate`;
  expect(await call("POST", path)).toEqual({ ...original, id: expect.any(String), name: "Right (copy)" });
  await call("POST", path);
  expect((await read(task)).kpis.map(({ name }) => name)).toEqual([
    "Right",
    "Fits",
    "Right (copy)",
    "Right (copy) (2)",
  ]);
  const more = Array.from({ length: 19 }, (_, index) => ({ name: `KPI ${index}` }));
  await call("PUT", `/tasks/${task.id}`, { kpis: [original, ...more] });
  expect(await refusal("POST", path)).toBe("400 A task can have 20 KPIs.");
});

test("a task's copy has its own prompts, KPIs and samples, and no runs or deployment", async () => {
  const task = await createTask(user, { ...LABELLED, prompts: ["One {question}", "Two {question}"] });
  const fields = { tags: ["a"], variables: [{ name: "question" }], responseFormat: "json" };
  await runTask(user, task);
  const original = await call("PUT", `/tasks/${task.id}`, {
    ...fields,
    selectedVariantId: task.variants[1].id,
  });

  const copy = await call("POST", `/tasks/${task.id}/duplicate`, {});
  expect(copy).toMatchObject({
    ...fields,
    name: "Support replies (copy)",
    selectedVariantId: null,
    kpis: original.kpis.map(({ id: _id, ...kpi }) => kpi),
    promptVariants: original.promptVariants.map(({ label, messages, parameters }) => ({
      label,
      messages,
      parameters,
    })),
  });
  expect(await call("GET", `/tasks/${copy.id}/contents`)).toMatchObject({ sessions: 0, deployed: false });
  await call("DELETE", `/tasks/${task.id}`);
  expect(await valuesOf(copy.selectedDatasetId)).toEqual(LABELLED.rows);

  const shared = await call("POST", "/datasets", { name: "Shared" });
  await select(copy, shared.id);
  expect(await call("POST", `/tasks/${copy.id}/duplicate`, {})).toMatchObject({
    selectedDatasetId: shared.id,
  });
});

describe("deleting a task", () => {
  test("spares its samples when another task uses them, and only then", async () => {
    const [owner, other] = [await createTask(user, LABELLED), await createTask(user, { name: "Other" })];
    await select(other, owner.datasetId);
    await runTask(user, owner);
    await call("PUT", `/tasks/${owner.id}`, { selectedVariantId: owner.variants[0].id });
    expect(await call("GET", `/tasks/${owner.id}/contents`)).toMatchObject({
      prompts: 1,
      kpis: 2,
      samples: 1,
      sessions: 1,
      running: 0,
      deployed: true,
      dataset_users: ["Other"],
    });
    expect((await call("GET", `/datasets/${owner.datasetId}/tasks`)).map(({ id }) => id)).toEqual([
      other.id,
      owner.id,
    ]);
    const freed = await user.db.from("datasets").update({ task_id: null }).eq("id", owner.datasetId);
    expect(freed.error.message).toMatch(/own samples/);

    await call("DELETE", `/tasks/${owner.id}`);
    expect(await read(other)).toMatchObject({ selectedDatasetId: owner.datasetId });
    expect(await call("GET", `/datasets/${owner.datasetId}`)).toMatchObject({ task_id: null, row_count: 1 });
    await call("DELETE", `/tasks/${other.id}`);
    expect(await refusal("GET", `/datasets/${other.datasetId}`)).toBe("404 Dataset not found");
    expect(await valuesOf(owner.datasetId)).toEqual(LABELLED.rows);
  });

  test("spares nothing when its whole account goes", async () => {
    const leaver = await stack.signUp();
    const [one, two] = [await createTask(leaver), await createTask(leaver)];
    await select(one, two.datasetId, leaver);
    await select(two, one.datasetId, leaver);
    await stack.sql("delete from auth.users where id = $1", [leaver.id]);
    expect(
      await stack.sql("select id from datasets where id in ($1, $2)", [one.datasetId, two.datasetId]),
    ).toEqual([]);
  });
});

describe("columns", () => {
  test("keep the order in which they were given, through a rename and a deletion", async () => {
    const { id, datasetId } = await createTask(user, { rows: [] });
    await call("POST", "/task-samples", { task_id: id, variable_values: { zone: "1", question: "2" } });
    await call("POST", `/datasets/${datasetId}/samples`, {
      variable_values: { notes: "3", a: "4", zone: "5" },
    });
    expect(await columnsOf(datasetId)).toEqual(["zone", "question", "notes", "a"]);

    await call("POST", `/datasets/${datasetId}/rename-column`, { from: "notes", to: 'Notes, "old" ($)' });
    const remove = (name) => refusal("POST", `/datasets/${datasetId}/delete-column`, { name });
    await remove("zone");
    expect(await columnsOf(datasetId)).toEqual(["question", 'Notes, "old" ($)', "a"]);
    expect(await valuesOf(datasetId)).toEqual([{ question: "2" }, { 'Notes, "old" ($)': "3", a: "4" }]);
    expect(await remove("zone")).toBe("404 Column not found");
    await remove("a");
    await remove('Notes, "old" ($)');
    expect(await remove("question")).toMatch(/^400 A dataset's only column/);
  });

  test("a rename reaches every task and dataset that shares the name, and the same text is sent", async () => {
    const owner = await createTask(user, { ...LABELLED, name: "Owner" });
    const guest = await createTask(user, { name: "Guest", prompts: ["{label}", "Ask {question}"] });
    const [unreading, apart] = [await createTask(user, { prompts: ["{label}"] }), await createTask(user)];
    await select(guest, owner.datasetId);
    await select(unreading, owner.datasetId);
    const variables = [{ name: "question", description: "Kept" }];
    await call("PUT", `/tasks/${owner.id}`, { variables, selectedVariantId: owner.variants[0].id });
    await runTask(user, owner);

    const uses = await call("GET", `/datasets/${owner.datasetId}/column-uses?name=question`);
    expect(uses).toMatchObject({
      tasks: [
        { name: "Guest", prompts: ["B"], kpis: [] },
        { name: "Owner", prompts: ["A"], kpis: ["Fits"] },
      ],
      datasets: [{ id: owner.datasetId }, { id: guest.datasetId }],
      unchanged: [
        expect.stringContaining('The deployed version of "Owner" keeps {question}'),
        expect.stringContaining("Earlier sessions"),
      ],
    });
    expect(
      await call("POST", `/datasets/${owner.datasetId}/rename-column`, { from: "question", to: "ticket" }),
    ).toEqual(uses);
    await call("POST", `/tasks/${owner.id}/rename-variable`, { from: "label", to: "queue" });

    const renamed = await read(owner);
    expect(renamed).toMatchObject({
      variables: [{ name: "ticket", description: "Kept" }],
      kpis: [{ expected_column: "queue" }, { goal: "Answers {ticket}" }],
      changedSinceSelected: true,
    });
    expect((await read(guest)).promptVariants).toMatchObject([
      { content: "{queue}" },
      { content: "Ask {ticket}" },
    ]);
    expect(await Promise.all([guest, unreading, apart].map(({ datasetId }) => columnsOf(datasetId)))).toEqual(
      [["ticket"], ["question"], ["question"]],
    );
    expect(await runTask(user, { id: owner.id, variants: renamed.promptVariants })).toMatchObject({
      errors: 0,
    });
    await call("POST", `/tasks/${owner.id}/run`, { question: "Why?" });
    expect(generations().map(({ messages }) => messages[0].content)).toEqual(Array(3).fill("Answer: Why?"));
  });

  test("a rename that is refused, or that meets a newer edit, changes nothing", async () => {
    const task = await createTask(user, LABELLED);
    const before = await read(task);
    const rename = (from, to) => refusal("POST", `/tasks/${task.id}/rename-variable`, { from, to });
    expect(await rename("question", "label")).toMatch(/^400 The dataset .* already has a column "label"/);
    expect(await rename("missing", "other")).toBe("404 Variable not found");

    const [{ id, revision }] = task.variants;
    const variants = [{ id, revision, messages: [] }];
    for (const stale of [
      { variants: [{ id, revision: revision - 1, messages: [] }] },
      {
        variants,
        evaluators: [
          { id: before.kpis[0].id, updated_at: "2020-01-01", goal: "", instructions: "", options: {} },
        ],
      },
      { variants, variables: [{ task_id: task.id, index: 0, from: "question" }] },
      { variants, datasets: [{ id: randomUUID(), from: "question" }] },
    ]) {
      const { error } = await user.db.rpc("apply_rename", { p_plan: { to: "ticket", ...stale } });
      expect(error.message).toMatch(/changed in the meantime/);
    }
    expect(await read(task)).toEqual(before);
    expect(await valuesOf(task.datasetId)).toEqual(LABELLED.rows);
  });
});

test("samples that another task has only run on outlive their task", async () => {
  const [lender, borrower] = [await createTask(user), await createTask(user, { name: "Borrower" })];
  await callApi(
    user,
    "POST",
    "/evaluation-sessions",
    sessionRequest(borrower, { config: { dataset_id: lender.datasetId } }),
  );
  expect(await rowsOf(user.db.rpc("task_contents", { p_task: lender.id }))).toMatchObject({
    dataset_users: ["Borrower"],
  });
  await callApi(user, "DELETE", `/tasks/${lender.id}`);
  expect(await rowsOf(user.db.rpc("dataset_users", { p_dataset: lender.datasetId }))).toEqual([
    { id: borrower.id, name: "Borrower" },
  ]);
});

test("an edit from a stale page does not bring back a deleted column", async () => {
  const { datasetId } = await createTask(user, { rows: [{ question: "Why?", label: "old" }] });
  const stored = async () =>
    (await rowsOf(user.db.from("dataset_rows").select().eq("dataset_id", datasetId)))[0];
  await rowsOf(user.db.rpc("delete_column", { p_dataset: datasetId, p_name: "label" }));
  const edit = { p_sample: (await stored()).id, p_values: { label: "new" }, p_seen: ["label"] };
  expect((await user.db.rpc("set_sample_values", edit)).error.message).toContain(
    '"label" was renamed or deleted',
  );
  expect((await stored()).variable_values).toEqual({ question: "Why?" });
});
