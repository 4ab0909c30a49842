import { createGate } from "../../support/gate.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

test("a stream is stopped where it stands, and the next run is whole", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const content = "one two three four five six seven eight nine ten";
  const task = await createTask(user, { prompts: ["First", "Second", "Third"] });
  await rowsOf(user.db.from("tasks").update({ dataset_id: null }).eq("id", task.id));
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Count",
    messages: [{ role: "user", content: "Count to {last}" }],
  });
  const output = (label) => page.getByRole("region", { name: `Output ${label}`.trim() });
  const stop = (label) => output(label).getByRole("button", { name: "Stop" });
  let gate = createGate();
  provider.script(() => ({ content, midStream: gate.opened }));

  await playground.open(task.id);
  await playground.runAll();
  for (const label of "ABC") await expect(output(label)).toContainText("one");
  await expect(stop("A")).toBeInViewport();
  await stop("A").click();
  await expect(output("A").getByRole("status")).toContainText("Stopped");
  await expect(stop("B")).toBeVisible();
  await page.getByRole("button", { name: "Stop All" }).click();
  for (const label of "ABC") await expect(output(label)).toContainText(/one.*Stopped/);
  await expect(page.getByRole("alert")).toHaveCount(0);

  gate.open();
  await playground.runAll();
  for (const label of "ABC") await expect(output(label).getByText(content, { exact: true })).toBeVisible();
  await expect(page.getByText("Stopped")).toHaveCount(0);

  gate = createGate();
  await page.goto(`/saved-prompts?savedPromptId=${saved.id}`);
  await page.getByLabel("last").fill("ten");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(output("")).toContainText("one");
  await stop("").click();
  await expect(output("")).toContainText(/one.*Stopped/);
  await expect(page.getByRole("alert")).toHaveCount(0);
  gate.open();
});
