import { randomUUID } from "node:crypto";
import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

test("a task is edited on its card, and deleted after a confirmation", async ({ page, user }) => {
  await createTask(user, { name: "Triage", prompts: ["first", "second", "third", "fourth"] });
  await page.goto("/tasks");
  const card = page.getByRole("article");
  await expect(card).toContainText("4 prompts");
  await expect(card).not.toContainText("third");
  await card.getByRole("button", { name: "+2 more prompts" }).click();
  await expect(card).toContainText("third");

  const name = card.getByLabel("Task name");
  await name.fill(" ");
  await name.press("Enter");
  await expect(name).toHaveValue("Triage");
  await name.fill("1.50");
  await card.getByLabel("Task description").fill("Sorts <i>tickets</i>");
  await page.keyboard.press("Enter");
  await expect
    .poll(() => rowsOf(user.db.from("tasks").select("name, description")))
    .toEqual([{ name: "1.50", description: "Sorts <i>tickets</i>" }]);

  await card.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("dialog")).toContainText(
    "Are you sure you want to delete this task? This action cannot be undone.",
  );
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No tasks found.")).toBeVisible();
});

test("a task needs a name, and a failure to create it keeps the form", async ({
  allowConsoleError,
  page,
  user,
}) => {
  allowConsoleError(/ERR_FAILED.*tasks/);
  await page.goto("/tasks");
  await page.getByRole("button", { name: "Create New Task" }).click();
  await page.getByRole("button", { name: "Create Task" }).click();
  await expect(page.getByText("Task name is required")).toBeVisible();

  await page.route("**/rest/v1/tasks?select=id", (route) => route.abort(), { times: 1 });
  await page.getByLabel("Name").fill("Triage");
  await page.getByRole("button", { name: "Create Task" }).click();
  await expect(page.getByText("Failed to create task: The server could not be reached.")).toBeVisible();
  await page.getByRole("button", { name: "Create Task" }).click();
  await expect(page).toHaveURL(/playground/);
  expect(await rowsOf(user.db.from("tasks").select("name"))).toEqual([{ name: "Triage" }]);
});

test("the playground opens the latest task, and the picker finds the others", async ({
  page,
  playground,
  user,
}) => {
  await page.goto("/playground");
  await expect(page.getByText("No active task selected.")).toBeVisible();
  await page.getByRole("button", { name: "Create New Task" }).click();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue(/^New Task \w+ \d+, \d{4}, \d+:\d\d/);
  await page.getByRole("button", { name: "Cancel" }).click();
  for (const number of [1, 2, 3, 4, 5, 6])
    await createTask(user, { name: `Task ${number}`, prompts: [`Prompt of ${number}`] });
  await page.reload();
  await expect(playground.message("A")).toHaveText("Prompt of 6");

  await page.getByRole("button", { name: "Choose task" }).click();
  const choices = page.getByRole("dialog").getByRole("listitem");
  await expect(choices).toHaveText([/Task 6/, /Task 5/, /Task 4/, /Task 3/, /Task 2/]);
  await page.getByLabel("Search tasks").fill("task 1");
  await choices.click();
  await expect(playground.message("A")).toHaveText("Prompt of 1");
  await expect(page.getByLabel("Task name")).toHaveValue("Task 1");

  await page.goto(`/playground/${randomUUID()}`);
  await expect(page.getByText("Task not found")).toBeVisible();
});
