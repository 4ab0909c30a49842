import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, logIn, test } from "../support/fixtures.ts";
import { button } from "./steps.ts";

const SCHEMA = '{"type":"object","properties":{"answer":{"type":"string"}}}';

test("a draft outlasts a failed save, a reload and a sign-in, and stays with its user and its object", async ({
  allowConsoleError,
  page,
  stack,
  user,
}) => {
  allowConsoleError(/(ERR_FAILED|401).*evaluators/);
  const evaluators = [
    { name: "Quality", goal: "Is it helpful?" },
    { name: "Tone", goal: "Is it kind?" },
  ];
  const task = await createTask(user, { evaluators });
  const dialog = page.getByRole("dialog");
  const goal = dialog.getByLabel("Goal");
  const edit = (name) => button(page.getByRole("listitem", { name }), "Edit").click();
  const change = (fields) => rowsOf(user.db.from("evaluators").update(fields).eq("name", "Quality"));
  const failSave = async (handle) => {
    await page.route("**/rest/v1/evaluators*", handle, { times: 1 });
    await button(dialog, "Save").click();
  };
  const address = `/tasks/${task.id}/goal`;

  await page.goto(address);
  await edit("Quality");
  await goal.fill("Is it right?");
  await failSave((route) => route.abort());
  await expect(page.getByText("The server could not be reached.")).toBeVisible();

  await change({ weight: 3 });
  await page.reload();
  await edit("Tone");
  await expect(goal).toHaveValue("Is it kind?");
  await button(dialog, "Cancel").click();
  await edit("Quality");
  await expect(dialog).toContainText("Restored what you typed earlier.");
  await expect(goal).toHaveValue("Is it right?");
  await expect(dialog.getByLabel("Weight")).toHaveValue("3");

  await failSave((route) => route.fulfill({ status: 401, json: { message: "JWT expired" } }));
  await change({ goal: "Is it short?" });
  await logIn(page, user);
  await expect(page.getByRole("link", { name: "AI Tasks" }).first()).toBeVisible();
  await page.goto(address);
  await edit("Quality");
  await expect(dialog).toContainText("This has changed since your unsaved edit.");
  await expect(goal).toHaveValue("Is it short?");
  await button(dialog, "Restore my edit").click();
  await button(dialog, "Save").click();
  await expect(page.getByRole("listitem", { name: "Quality" })).toContainText("Is it right?");
  await expect(dialog).toBeHidden();
  const stored = () => page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
  expect(await stored()).not.toContain("Is it right?");

  await page.goto("/apikeys");
  await button(page, "Add compatible server").click();
  await dialog.getByLabel("API key").fill("sk-never-stored");
  await dialog.getByLabel("Name").fill("My gateway");
  await expect.poll(stored).toContain("My gateway");
  expect(await stored()).not.toContain("sk-never-stored");

  await page.evaluate(() => localStorage.clear());
  await page.goto("/login");
  await logIn(page, await stack.signUp());
  await page.getByRole("link", { name: "API Keys" }).click();
  await button(page, "Add compatible server").click();
  await dialog.getByLabel("Base URL").fill("http://localhost/v1");
  await expect(dialog.getByLabel("Name")).toHaveValue("");
});

test("the playground takes what is typed or says why not, and loses nothing to a slip", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  user,
}) => {
  const messages = ["First", "Second", "{question}"].map((content) => ({ role: "user", content }));
  const prompt = { messages, model: "gpt-4.1-mini", response_format: "schema", response_schema: SCHEMA };
  await playground.open((await createTask(user, { prompts: [prompt] })).id);
  const card = playground.variant("A");
  const dialog = page.getByRole("dialog");
  const texts = card.getByRole("textbox");
  const stored = async () => (await rowsOf(user.db.from("variants").select()))[0];

  await test.step("a removed message comes back, beside what was typed since", async () => {
    await button(card, "Remove message 1").dblclick();
    await expect(texts).toHaveText(["Second", "{question}"]);
    await playground.message("A").fill("Edited");
    await button(page, "Undo").click();
    await expect(texts).toHaveText(["First", "Edited", "{question}"]);
  });

  await test.step("Text keeps the schema", async () => {
    await button(card, "Response format").click();
    await dialog.getByText("Text", { exact: true }).click();
    await button(dialog, "Save and Close").click();
    await expect.poll(stored).toMatchObject({ response_format: "text", response_schema: SCHEMA });
  });

  await test.step("parameters", async () => {
    await button(card, "Params").click();
    await dialog.getByLabel("Seed").fill("1234567");
    await dialog.getByLabel("Frequency penalty").fill("−0,5");
    await dialog.getByLabel("Stop sequences").fill("\\n");
    await dialog.getByLabel("Temperature").fill("2.5");
    await dialog.getByLabel("Max tokens").fill("abc");
    await button(dialog, "Apply").click();
    await expect(dialog.getByRole("alert")).toHaveText([
      "Enter a number from 0 to 2.",
      /^Enter a whole number from 1 to/,
    ]);
    await expect(dialog.getByLabel("Temperature")).toHaveValue("2.5");
    await dialog.getByLabel("Temperature").fill("0.125");
    await dialog.getByLabel("Max tokens").fill("1,000");
    await button(dialog, "Apply").click();
    await playground.runAll();
    await playground.expectStatus("Completed");
    const { body } = provider.requests[0];
    expect(body).toMatchObject({ seed: 1234567, frequency_penalty: -0.5, stop: ["\n"], temperature: 0.125 });
    expect(body.response_format).toBeUndefined();
    expect((await stored()).parameters.maxTokens).toBe(1000);
  });

  await test.step("a count out of range asks for nothing", async () => {
    const asked = [];
    page.on("request", (request) => request.url().includes("generate_") && asked.push(request.url()));
    await playground.openTab("Dataset");
    await button(page, "Generate Data").click();
    await dialog.getByLabel("Number of samples").fill("105");
    await button(dialog, "Generate").click();
    await expect(dialog.getByRole("alert")).toHaveText("Enter a whole number from 1 to 20.");
    await expect(dialog.getByLabel("Number of samples")).toHaveValue("105");
    await button(dialog, "Close").click();
    await expect(dialog).toBeHidden();
    expect(asked).toEqual([]);
  });

  await test.step("a name is not cut short, and Escape has Undo", async () => {
    const name = page.getByLabel("Task name");
    await name.fill("x".repeat(250));
    await expect(page.getByText("takes at most 200 characters, and that would make 250")).toBeVisible();
    await expect(name).toHaveValue("Support replies");
    await name.fill("Refunds");
    await name.press("Escape");
    await expect(name).toHaveValue("Support replies");
    await button(page, "Undo").click();
    await name.press("Enter");
    await expect.poll(() => rowsOf(user.db.from("tasks").select("name"))).toEqual([{ name: "Refunds" }]);
  });

  await test.step("a prompt that could not be saved outlasts a reload", async () => {
    allowConsoleError(/ERR_FAILED.*variants/);
    const VARIANTS = "**/rest/v1/variants?*";
    await page.route(VARIANTS, (route) =>
      route.request().method() === "GET" ? route.continue() : route.abort(),
    );
    await playground.message("A").fill("Typed offline");
    await expect(page.getByText("Not saved yet")).toBeVisible();
    await page.reload();
    await expect(playground.message("A")).toHaveText("Typed offline");
    await button(page, "Account menu").click();
    await page.getByRole("menuitem", { name: "Logout" }).click();
    await button(dialog, "Log out anyway").click();
    await logIn(page, user);
    await expect(page.getByText("Copy my text")).toBeVisible();
    await page.unroute(VARIANTS);
    await expect.poll(async () => (await stored()).messages[0].content).toBe("Typed offline");
  });
});
