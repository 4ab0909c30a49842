import { createGate } from "../../support/gate.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";
import { Playground } from "../support/playground.ts";

const VARIANTS = "**/rest/v1/variants?*";

async function storedText(user): Promise<string> {
  const [variant] = await rowsOf(user.db.from("variants").select("messages"));
  return variant.messages[0].content;
}

test("what is typed during a slow save is kept, and saved after it", async ({ page, playground, user }) => {
  await playground.open((await createTask(user, { prompts: ["one"] })).id);
  const gate = createGate();
  await page.route(VARIANTS, async (route) => {
    if (route.request().method() === "PATCH") await gate.opened;
    await route.continue();
  });

  const saving = page.waitForRequest((request) => request.method() === "PATCH");
  await playground.message("A").fill("one two");
  await saving;
  await page.keyboard.type(" three");
  const refetched = page.waitForResponse(
    (response) => response.url().includes("/variants?") && response.request().method() === "GET",
  );
  await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
  await refetched;
  await page.keyboard.type(" four");
  gate.open();

  await playground.expectSaved();
  await expect(playground.message("A")).toHaveText("one two three four");
  expect(await storedText(user)).toBe("one two three four");
});

test("leaving the page saves at once", async ({ page, playground, user }) => {
  await page.clock.install();
  await playground.open((await createTask(user)).id);
  // With the clock stopped, the pause after typing never ends.
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 10_000));
  await playground.message("A").fill("Typed just before leaving");
  // Not a real click, which would first take the focus from the message and so save it.
  await page.getByRole("link", { name: "AI Tasks" }).dispatchEvent("click");
  await expect.poll(() => storedText(user)).toBe("Typed just before leaving");
});

test("a failed save is shown, holds back a run, and is retried with the text kept", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  user,
}) => {
  allowConsoleError(/ERR_FAILED.*variants/);
  await playground.open((await createTask(user)).id);
  await page.route(VARIANTS, (route) => route.abort());
  await playground.message("A").fill("Keep me: {question}");
  await expect(page.getByRole("alert")).toContainText(
    "Failed to update prompt variant: The server could not be reached.",
  );

  await playground.runAll();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Failed creating evaluation session");
  expect(provider.requests).toEqual([]);
  await expect(playground.message("A")).toHaveText("Keep me: {question}");

  await page.unroute(VARIANTS);
  await playground.expectSaved();
  expect(await storedText(user)).toBe("Keep me: {question}");
});

for (const [choice, kept] of [
  ["Keep mine", "From the second tab"],
  ["Load theirs", "From the first tab"],
]) {
  test(`a second tab cannot silently overwrite the first: ${choice}`, async ({
    context,
    playground,
    user,
  }) => {
    const task = await createTask(user);
    const second = new Playground(await context.newPage());
    await playground.open(task.id);
    await second.open(task.id);

    await playground.message("A").fill("From the first tab");
    await expect.poll(() => storedText(user)).toBe("From the first tab");
    await second.message("A").fill("From the second tab");
    await expect(second.variant("A")).toContainText("Changed in another tab.");
    await expect(second.message("A")).toHaveText("From the second tab");
    expect(await storedText(user)).toBe("From the first tab");

    await second.page.getByRole("button", { name: choice }).click();
    await second.expectSaved();
    await expect(second.message("A")).toHaveText(kept);
    expect(await storedText(user)).toBe(kept);
  });
}

test("two tabs that edit different cells of one sample keep both edits", async ({
  context,
  playground,
  user,
}) => {
  const task = await createTask(user, { rows: [{ question: "Where is it?", label: "order" }] });
  const second = new Playground(await context.newPage());
  await playground.open(task.id);
  await second.open(task.id);
  await expect(second.sampleCell("label", 1)).toHaveValue("order");
  const stored = async () => (await rowsOf(user.db.from("dataset_rows").select()))[0].variable_values;

  await playground.sampleCell("label", 1).fill("delivery");
  await expect.poll(stored).toMatchObject({ label: "delivery" });
  await second.sampleCell("question", 1).fill("Where is my lamp?");
  await expect.poll(stored).toEqual({ question: "Where is my lamp?", label: "delivery" });
});

test("the playground keeps stop sequences with line breaks and commas, and warns before the deployed prompt goes", async ({
  page,
  playground,
  user,
}) => {
  const stopSequences = ["\n\n", "a,b"];
  const messages = [{ role: "user", content: "Answer: {question}" }];
  const task = await createTask(user, {
    prompts: [{ messages, parameters: { maxTokens: 512, stopSequences } }, "Other"],
  });
  await rowsOf(user.db.rpc("select_for_deployment", { p_task: task.id, p_variant: task.variants[0].id }));
  await playground.open(task.id);

  await playground.variant("A").getByRole("button", { name: "Params" }).click();
  await page.getByLabel("Temperature").fill("0.1");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect
    .poll(() => rowsOf(user.db.from("variants").select("parameters").eq("position", 0)))
    .toMatchObject([{ parameters: { temperature: 0.1, stopSequences } }]);

  await playground.variant("A").getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByRole("dialog", { name: "Remove Prompt A" })).toContainText(
    "selected for deployment",
  );
});
