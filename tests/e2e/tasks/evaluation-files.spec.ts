import { runAssay, startAssay } from "../../support/command.ts";
import { scratchFolders } from "../../support/folders.ts";
import { lastMessage } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { finishedRun } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const CONFIG = `description: Greetings
providers: [openai:gpt-4.1-mini]
prompts: ["Greet {{name}}"]
defaultTest:
  assert: [{ type: javascript, value: output.length > 0 }]
tests: file://tests.csv
`;

test("a promptfoo suite becomes a task, once the user agrees to go without its code", async ({
  page,
  provider,
  user,
}) => {
  provider.script((body) => ({ content: lastMessage(body) }));
  const dialog = page.getByRole("dialog");
  await page.goto("/tasks");
  await button(page, "Import a suite").click();
  await dialog.locator("input[type=file]").setInputFiles(file("promptfooconfig.yaml", CONFIG));
  await expect(dialog).toContainText("tests.csv is not among the files that you chose.");
  await dialog
    .locator("input[type=file]")
    .setInputFiles(file("tests.csv", "name,__expected\nAda,icontains:ada\nBo,Hello\n"));
  await expect(dialog.getByRole("status")).toHaveText(
    "Greetings: 2 samples, 1 prompt on gpt-4.1-mini, 1 KPI",
  );
  await expect(dialog).toContainText(/promptfooconfig\.yaml:5.*It is code/);
  await expect(button(dialog, "Create Task")).toBeDisabled();
  await dialog.getByLabel("Import the rest without these").check();
  await page.screenshot({ path: test.info().outputPath("import.png") });
  await button(dialog, "Create Task").click();
  await expect(page).toHaveURL(/playground/);

  const [{ id: task_id, promptVariants: prompts }] = await callApi(user, "GET", "/tasks");
  const { id } = await callApi(user, "POST", "/evaluation-sessions", { task_id, prompts });
  await callApi(user, "POST", `/evaluation-sessions/${id}/start`);
  await finishedRun(user, id);
  expect(await callApi(user, "GET", `/evaluation-sessions/${id}/rows`)).toMatchObject([
    { results: [{ output: "Greet Ada", score: 1 }] },
    { results: [{ output: "Greet Bo", score: 0 }] },
  ]);
});

test("assay view opens a folder's history signed in, with own code's context and nothing that needs a prompt", async ({
  browser,
}) => {
  const { folderOf, remove } = scratchFolders();
  const cwd = folderOf({
    "assay.yaml": {
      name: "Shelves",
      dataset: [{ shelf: "top", label: "teal" }],
      targets: [{ label: "App", function: "app.mjs" }],
      evaluators: [{ name: "Right", type: "exact", expected_column: "label" }],
    },
    "app.mjs": 'export default () => ({ output: "teal", context: "The top shelf is teal." });',
  });
  expect(await runAssay(["eval", "assay.yaml"], { cwd })).toMatchObject({ code: 0 });
  const view = startAssay(["view"], { cwd });
  // A context of its own, since this stack is not the worker's.
  const page = await browser.newPage();
  try {
    const [link] = await view.prints(/http\S+(?=\s)/);
    await page.goto(link);
    await expect(page.getByText("The latest run (#1) scores 100.0%.")).toBeVisible();
    await page.getByRole("list", { name: "Runs" }).getByRole("link").click();
    await expect(page.getByText("· assay.yaml")).toBeVisible();
    await expect(button(page, "Details")).toBeVisible();
    await page.screenshot({ path: test.info().outputPath("results.png"), fullPage: true });
    await expect(page.getByRole("button", { name: /^(Save|Manually Evaluate)/ })).toHaveCount(0);
    await expect(page.getByRole("tab", { name: /Run Prompt|Improve/ })).toHaveCount(0);
    await button(page, "Details").click();
    await page.getByRole("tab", { name: "Prompt & Output" }).click();
    await expect(page.getByRole("region", { name: "Context" })).toContainText("The top shelf is teal.");
  } finally {
    await page.close();
    view.child.kill("SIGINT");
    await view.ended;
    remove();
  }
});
