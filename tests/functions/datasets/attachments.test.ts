import { unzipSync } from "fflate";
import jpeg from "jpeg-js";
import { describe, expect, onTestFinished, test } from "vitest";
import { dataUrl, declare, filePartsOf, pdf, png, refOf, upload } from "../../support/attachments.ts";
import { OPENROUTER_MODELS } from "../../support/dialects/model-lists.ts";
import { startDialect } from "../../support/dialects/server.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, runTask, sessionRequest } from "../../support/runs.ts";
import { createTeam } from "../../support/teams.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, generations, judgings } = await useProduct({ ASSAY_ALLOW_PRIVATE_URLS: "loopback" });
const user = await stack.signUp();

const CONTRACT = pdf(["First page", "Second page"]);
const CHECK = { name: "Short", type: "length", options: { max: 5000 } };
const LOCKED = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >> /ID [<01> <01>] `;

async function taskOf(cells, { type = "file", as = user, ...fields } = {}) {
  const rows = cells.map((doc) => ({ doc }));
  return declare(as, await createTask(as, { prompts: ["Read {doc} aloud"], rows, ...fields }), { doc: type });
}
const estimateOf = (task, as = user, extra = {}) =>
  callApi(as, "POST", "/evaluation-sessions/estimate", sessionRequest(task, extra));
const download = async (path, as = user) =>
  Buffer.from(
    await (
      await fetch(`${stack.url}/functions/v1/api${path}`, {
        headers: { authorization: `Bearer ${as.token}` },
      })
    ).arrayBuffer(),
  );

describe("an upload", () => {
  test("is known by its content, and stored once", async () => {
    const [one, other] = [
      await upload(user, "scan.png", CONTRACT),
      await upload(user, "Vertrag März.pdf", CONTRACT),
    ];
    expect(one.body).toMatchObject({
      type: "application/pdf",
      bytes: CONTRACT.length,
      pages: 2,
      text_bytes: 21,
    });
    expect(other.body).toMatchObject({
      id: one.body.id,
      ref: `assay-file:${one.body.id}/Vertrag%20M%C3%A4rz.pdf`,
    });
    expect(await rowsOf(user.db.from("files").select("hash").eq("hash", one.body.id))).toHaveLength(1);
    expect(await download(`/files/${one.body.id}/content`)).toEqual(CONTRACT);
    const { width, height, data } = jpeg.decode(await download(`/files/${one.body.id}/content?page=2`));
    expect([width, height, data[0], data.some((value) => value < 50)]).toEqual([1212, 1568, 255, true]);
  });

  test.each([
    ["is not a PNG, JPEG, WebP, GIF or PDF", 400, Buffer.from("<svg onload='alert(1)'/>")],
    ["is empty", 400, Buffer.alloc(0)],
    ["is a PDF that is damaged", 400, Buffer.from("%PDF-1.4 and no more")],
    ["is a PDF that needs a password", 400, pdf(["Secret"], LOCKED)],
    ["has 101 pages; the limit is 100", 413, pdf(Array(101).fill("Page"))],
    ["is over the limit of 10 MB", 413, png({ padding: 10 * 2 ** 20 })],
  ])("that %s is refused", async (cause, status, bytes) => {
    expect(await upload(user, "a.png", bytes)).toMatchObject({
      status,
      body: { detail: expect.stringContaining(`a.png ${cause}`) },
    });
  });
});

test("the model and the judge get a picture as a part, in its place, and never as text", async () => {
  const [stored, inline] = [png({ shade: 1 }), png({ shade: 2 })];
  const evaluators = [{ name: "Faithful", goal: "It matches {doc}" }];
  const task = await taskOf([await refOf(user, "a.png", stored), dataUrl(inline, "image/jpeg"), ""], {
    type: "image",
    evaluators,
  });
  expect(await runTask(user, task)).toMatchObject({ errors: 0, warnings: [] });

  const partOf = (bytes) => ({ type: "image_url", image_url: { url: dataUrl(bytes), detail: "high" } });
  const said = (bytes) => [{ type: "text", text: "Read " }, partOf(bytes), { type: "text", text: " aloud" }];
  expect(generations().map(({ messages }) => messages[0].content)).toEqual(
    expect.arrayContaining([said(stored), said(inline), "Read  aloud"]),
  );
  expect(judgings().flatMap(filePartsOf)).toEqual(expect.arrayContaining([partOf(stored), partOf(inline)]));
  expect(JSON.stringify(judgings()).match(/base64/g)).toHaveLength(2);
});

test("only a variable of a file's type is sent as one, and a changed type is not reused", async () => {
  const task = await taskOf([dataUrl(png())], { type: "string", evaluators: [CHECK] });
  expect((await runTask(user, task)).warnings).toEqual([
    expect.stringContaining("holds files, but is sent as text"),
  ]);
  await runTask(user, await declare(user, task, { doc: "image" }), { config: { reuse: true } });
  expect(generations().map((body) => filePartsOf(body).length)).toEqual([0, 1]);
  expect((await callApi(user, "GET", `/tasks/${task.id}`)).promptVariants).toMatchObject([{ version: 2 }]);
});

test("estimates and reservations follow pixels and pages, not bytes", async () => {
  const [small, large] = [png({ padding: 900 }), png({ padding: 190_000 })];
  const tasks = await Promise.all(
    [dataUrl(small), dataUrl(large), await refOf(user, "a.png", large)].map((cell) => taskOf([cell])),
  );
  const [first, ...others] = await Promise.all(tasks.map((task) => estimateOf(task)));
  expect(others).toEqual([first, first]);
  expect(await runTask(user, tasks[1], { config: { max_cost: first.cost_max } })).toMatchObject({
    status: "completed",
    errors: 0,
  });

  const costOf = async (bytes) =>
    (await estimateOf(await taskOf([await refOf(user, "a", bytes)]))).cost_expected;
  const costs = [
    first.cost_expected,
    await costOf(png({ width: 1000, height: 1000 })),
    await costOf(pdf(["1"])),
    await costOf(pdf(["1", "2"])),
  ];
  expect(costs).toEqual([...new Set(costs)].sort((a, b) => a - b));
});

test("a row whose files cannot be sent is an error that costs nothing", async () => {
  const picture = await refOf(user, "a.png", png());
  const strangers = await refOf(await stack.signUp(), "b.png", png({ shade: 77 }));
  const cells = [
    picture,
    "a.png",
    strangers,
    JSON.stringify(Array(21).fill(picture)),
    await refOf(user, "c.pdf", CONTRACT),
  ];
  const run = await runTask(user, await taskOf(cells, { type: "image", evaluators: [CHECK] }));
  expect(run.warnings).toEqual([expect.stringMatching(/^4 of 5 samples cannot be sent/)]);
  expect(run.results.map(({ error }) => error)).toEqual([
    null,
    ...[
      "must be an attached file",
      "b.png is not in this workspace",
      "21 files; the limit is 20",
      "c.pdf is a PDF",
    ].map((cause) => expect.stringContaining(cause)),
  ]);
  expect(generations()).toHaveLength(1);
});

describe("at each provider", () => {
  async function connected(provider, fields = {}, models = undefined) {
    const standIn = await startDialect(provider, undefined, models);
    onTestFinished(() => standIn.close());
    const as = await stack.signUp();
    await callApi(as, "PUT", `/provider-connections/${provider}`, {
      key: standIn.apiKey,
      base_url: standIn.url,
      name: provider,
      ...fields,
    });
    const task = await taskOf([await refOf(as, "deal.pdf", CONTRACT)], {
      as,
      prompts: ["{doc}\n"],
      evaluators: [CHECK],
    });
    return { standIn, as, task };
  }

  test.each([
    ["openai", "gpt-6-luna", ["file"]],
    ["openrouter", "openai/gpt-6-luna", ["file"]],
    ["anthropic", "claude-haiku-4-5", ["image_url", "image_url"]],
    ["google", "gemini-3.8-flash", ["image_url", "image_url"]],
    ["azure", "support", ["image_url", "image_url"]],
    ["compatible", "qwen3:8b", ["image_url", "image_url"]],
  ])("%s gets a PDF as it takes it, and the run says so", async (provider, model, types) => {
    const fields = provider === "azure" ? { models: [{ id: model, base_model: "gpt-6-luna" }] } : {};
    const { standIn, as, task } = await connected(
      provider,
      fields,
      provider === "openrouter" ? OPENROUTER_MODELS : undefined,
    );
    const run = await runTask(as, task, { config: { models: [{ provider, model }] } });
    expect(run.results).toMatchObject([{ error: null }]);
    expect(filePartsOf(standIn.requests.at(-1).body).map(({ type }) => type)).toEqual(types);
    expect(run.warnings.some((warning) => warning.includes("each page as a picture"))).toBe(types.length > 1);
  });

  test("a model that cannot see is named before the run, as a judge too", async () => {
    const { as, task } = await connected("openrouter", {}, OPENROUTER_MODELS);
    const blind = { provider: "openrouter", model: "new/plain" };
    await expect(estimateOf(task, as, { config: { models: [blind] } })).rejects.toThrow(
      "new/plain cannot see images",
    );
    await expect(estimateOf(task, as, { kpis: [{ name: "Good", ...blind }] })).rejects.toThrow(
      "new/plain cannot see images",
    );
  });
});

test("a saved prompt takes a data URL, and keeps it as a file that fits a dataset", async () => {
  const photo = png({ padding: 1_500_000 });
  const task = await taskOf([]);
  const { id } = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Read",
    prompt_content: "{doc}",
    task_id: task.id,
  });
  await callApi(user, "POST", `/prompts/saved/${id}/run`, { doc: dataUrl(photo) });
  const [call] = await callApi(user, "GET", `/prompts/saved/${id}/calls`);
  await callApi(user, "POST", `/prompts/saved/${id}/calls/add-to-dataset`, {
    call_ids: [call.id],
    dataset_id: task.datasetId,
  });
  await runTask(user, task);
  expect(generations().map((body) => filePartsOf(body)[0].image_url.url === dataUrl(photo))).toEqual([
    true,
    true,
  ]);

  await callApi(user, "PUT", `/prompts/saved/${id}`, { keep_calls: false });
  const before = await rowsOf(user.db.from("files").select("hash"));
  await callApi(user, "POST", `/prompts/saved/${id}/run`, { doc: dataUrl(png({ shade: 201 })) });
  expect(await rowsOf(user.db.from("files").select("hash"))).toEqual(before);
});

test("an export with its files holds each once, under the path that its cells have", async () => {
  const [one, other] = [png({ shade: 3 }), png({ shade: 4 })];
  const refs = [await refOf(user, "a b.png", one), await refOf(user, "../A B.png", other)];
  const task = await taskOf([...refs, refs[0]]);
  const files = unzipSync(await download(`/datasets/${task.datasetId}/export?format=json&files=true`));
  const paths = JSON.parse(Buffer.from(files["rows.json"]).toString()).map(({ doc }) => doc);
  expect(paths.map((path) => Buffer.from(files[path]))).toEqual([one, other, one]);
  expect(Object.keys(files)).toEqual([
    "rows.json",
    "files/a b.png",
    expect.stringMatching(/^files\/\w{16}\/A B.png$/),
  ]);
});

test("files follow a task that is moved, and go a day after their last use", async () => {
  const mover = await stack.signUp();
  const team = await createTeam(stack, { owner: mover });
  const task = await taskOf([await refOf(mover, "a.png", png({ shade: 5 }))], { as: mover });
  await runTask(mover, task);
  await callApi(mover, "POST", `/tasks/${task.id}/move`, { workspace_id: team.id });
  const counts = async () =>
    Promise.all(
      [mover, team.reviewer].map(async ({ db }) => (await rowsOf(db.from("files").select("hash"))).length),
    );
  const sweep = () => rowsOf(stack.service().rpc("expire_old_records"));
  async function passDay() {
    await sweep();
    await stack.sql("update files set unused_since = unused_since - interval '25 hours'");
    await sweep();
  }

  await sweep();
  await sweep();
  expect(await counts()).toEqual([1, 1]);
  await passDay();
  expect(await counts()).toEqual([0, 1]);
  expect(await runTask(team.editor, task)).toMatchObject({ status: "completed", errors: 0 });
  await rowsOf(team.editor.db.from("dataset_rows").delete().eq("dataset_id", task.datasetId));
  await passDay();
  expect(await counts()).toEqual([0, 1]);
  await callApi(team.editor, "DELETE", `/tasks/${task.id}`);
  await passDay();
  expect(await counts()).toEqual([0, 0]);
});

test("the extraction report counts a row once, and an output that is not JSON as wrong in every field", async () => {
  const outputs = { a: '{"city": "Oslo", "n": 1}', b: '{"city": "Rome", "n": 1}', c: "Sorry" };
  answer({ generate: ({ messages }) => ({ content: outputs[messages[0].content] }) });
  const rows = Object.keys(outputs).map((input) => ({ input, expected: outputs.a }));
  const evaluators = [{ name: "Fields", type: "json_fields", expected_column: "expected" }];
  const run = await runTask(user, await createTask(user, { prompts: ["{input}"], rows, evaluators }), {
    config: { repeats: 2 },
  });

  const [{ fields }] = await callApi(user, "GET", `/evaluation-sessions/${run.id}/fields`);
  expect(fields).toMatchObject([
    {
      field: "city",
      rows: 3,
      wrong: 4,
      accuracy: 1 / 3,
      ci: [expect.closeTo(0.0615, 3), expect.closeTo(0.7923, 3)],
    },
    { field: "n", rows: 3, wrong: 2, accuracy: 2 / 3 },
  ]);
  const wanted = { p_config: run.configs[0].id, p_evaluator: run.configs[0].evaluators[0].id, p_field: "n" };
  expect(await rowsOf(user.db.rpc("wrong_field_rows", wanted))).toMatchObject(
    [3, 3].map((number) => ({ number, output: "Sorry" })),
  );
});
