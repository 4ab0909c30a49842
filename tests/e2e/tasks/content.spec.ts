import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const menuItem = (page, name) => page.getByRole("menuitem", { name }).filter({ visible: true });
const select = (user, task, dataset_id) =>
  rowsOf(user.db.from("tasks").update({ dataset_id }).eq("id", task.id));
const TRIAGE = {
  name: "Triage",
  rows: [{ question: "Why was I charged twice?", label: "billing" }],
  evaluators: [{ name: "Right", type: "exact", expected_column: "label" }],
};

test("columns keep their order, and a column or a variable is renamed everywhere", async ({
  allowConsoleError,
  page,
  playground,
  user,
}) => {
  const task = await createTask(user, TRIAGE);
  const guest = await createTask(user, { name: "Replies", prompts: ["Reply to {question}"] });
  await select(user, guest, task.datasetId);
  await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[0].id });
  const dialog = page.getByRole("dialog");
  const headings = page.getByRole("columnheader").locator("strong");

  await playground.open(task.id);
  await button(page, "Add Sample").click();
  await dialog.getByLabel("question").fill("Where is it?");
  for (const name of ["zone", "area"]) {
    await dialog.getByLabel("New variable name").fill(name);
    await page.keyboard.press("Enter");
  }
  await button(dialog, "Add Sample").click();
  await expect(headings).toHaveText(["label", "question", "zone", "area"]);

  await button(page, "Actions for the column question").click();
  await menuItem(page, "Rename").click();
  await expect(dialog).toContainText("Task “Replies”: Prompt A");
  await expect(dialog).toContainText('The deployed version of "Triage" keeps {question}');
  allowConsoleError(/400.*rename-column/);
  await dialog.getByLabel("Name", { exact: true }).fill("label");
  await button(dialog, "Rename").click();
  await expect(dialog).toContainText('already has a column "label"');
  await dialog.getByLabel("Name", { exact: true }).fill("ticket");
  await button(dialog, "Rename").click();
  await expect(headings).toHaveText(["label", "ticket", "zone", "area"]);
  await expect(playground.message("A")).toHaveText("Answer: {ticket}");
  await expect(playground.sampleCell("ticket", 2)).toHaveValue("Where is it?");

  await button(page, "Select Dataset").click();
  await button(page, "Use no dataset").click();
  await page.getByRole("tabpanel").getByLabel("ticket", { exact: true }).fill("Typed by hand");
  await page.goto(`/tasks/${task.id}`);
  await button(page.getByRole("listitem", { name: "ticket" }), "Edit").click();
  await dialog.getByLabel("Name", { exact: true }).fill("message");
  await expect(dialog).toContainText("Task “Triage”: Prompt A");
  await button(dialog, "Save").click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole("article", { name: "Prompt A" })).toContainText("Answer: {message}");
  await page.getByRole("link", { name: "Open in Playground" }).click();
  await expect(page.getByRole("tabpanel").getByLabel("message")).toHaveValue("Typed by hand");

  await page.goto(`/tasks/${guest.id}/samples`);
  await button(page, "Columns").click();
  await menuItem(page, "label").click();
  await menuItem(page, "Delete").click();
  await expect(dialog).toContainText("Task “Triage”: KPI “Right”");
  await button(dialog, "Delete").click();
  await expect(page.getByRole("row").last().getByRole("term")).toHaveText(["message", "zone", "area"]);
});

test("screens agree on a shared dataset, its users are named, and it outlives its task", async ({
  page,
  playground,
  user,
}) => {
  const owner = await createTask(user, TRIAGE);
  const guest = await createTask(user, { name: "Replies", rows: [{ question: "a" }, { question: "b" }] });
  await rowsOf(user.db.from("datasets").update({ name: "Tickets" }).eq("id", owner.datasetId));
  await select(user, guest, owner.datasetId);
  await callApi(user, "PUT", `/tasks/${owner.id}`, { selectedVariantId: owner.variants[0].id });
  await runTask(user, owner);
  const dialog = page.getByRole("dialog");

  await page.goto(`/evaluation?task=${guest.id}`);
  await expect(page.getByTitle("Tickets (1 row)")).toBeVisible();
  await page.goto(`/tasks/${guest.id}/samples`);
  await expect(page.getByText("This task uses the dataset Tickets.")).toBeVisible();
  await expect(page.getByText("Why was I charged twice?")).toBeVisible();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "question\tlabel\nPasted\tfault\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(dialog.getByRole("cell")).toHaveText(["Pasted", "fault"]);
  await dialog.getByLabel("Replace its 1 sample").check();
  await expect(dialog).toContainText("This dataset is also used by the task “Triage”.");
  await button(dialog, "Cancel").click();

  await page.goto("/tasks");
  await button(page.getByRole("article", { name: "Triage" }), "Delete").click();
  await expect(dialog).toContainText("1 prompt, 1 KPI and 1 evaluation session");
  await expect(dialog).toContainText("Calls that run the task will fail.");
  await expect(dialog).toContainText("Its dataset “Tickets” stays, because it is used by “Replies”.");
  await button(dialog, "Delete").click();
  await expect(page.getByRole("article")).toHaveCount(1);

  await page.getByRole("link", { name: "Open in Playground" }).click();
  await expect(playground.sampleCell("label", 1)).toHaveValue("billing");
  await button(page, "Dataset actions").click();
  await menuItem(page, "Delete").click();
  await expect(dialog).toContainText("It is used by the task “Replies”");
  await button(dialog, "Cancel").click();

  await page.goto(`/tasks/${guest.id}/samples`);
  await button(page, "Use its own 2 samples instead").click();
  await expect(page.getByRole("definition")).toHaveText(["a", "b"]);
});

test("a task and a KPI are duplicated, no name or letter is used twice, and an empty starter is left out", async ({
  page,
  playground,
  user,
}) => {
  const task = await createTask(user, { ...TRIAGE, prompts: ["", "Answer: {question}"] });
  await page.goto("/tasks");
  await button(page, "Duplicate task").click();
  await expect(page).toHaveTitle(/Triage \(copy\)/);
  const copyId = new URL(page.url()).pathname.split("/").at(-1);
  expect(copyId).not.toBe(task.id);

  await playground.open(copyId, "?tab=evaluators");
  await button(page.getByRole("listitem", { name: "Right" }), "Duplicate").click();
  await button(page.getByRole("listitem", { name: "Right (copy)" }), "Edit").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill("Right ");
  await button(dialog, "Save").click();
  await expect(dialog).toContainText("The task already has a KPI with this name.");
  await button(dialog, "Cancel").click();

  await callApi(user, "POST", `/tasks/${copyId}/variants`, { content: "From elsewhere: {question}" });
  await button(playground.variant("B"), "Duplicate").click();
  await expect(playground.message("C")).toHaveText("From elsewhere: {question}");
  await expect(playground.message("D")).toHaveText("Answer: {question}");

  await expect(playground.variant("A")).toContainText("Run All leaves this prompt out");
  await playground.runAll();
  await playground.expectStatus("Completed");
  await expect(playground.averages("D")).toContainText("1 of 1 scored");
  await expect(playground.averages("A")).toHaveCount(0);
});
