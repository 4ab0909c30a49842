import { startProvider } from "../../support/provider/server.ts";
import { createTask } from "../../support/runs.ts";
import { apiCaller } from "../../support/user.ts";
import { expect, test } from "../support/fixtures.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("tokens are copied, refreshed, created and revoked", async ({ page, stack, user }) => {
  const statusWith = async (token) => (await apiCaller(stack.url, token)("GET", "/llm-models")).status;
  async function copy(scope, name) {
    const read = () => page.evaluate(() => navigator.clipboard.readText());
    await page.evaluate(() => navigator.clipboard.writeText(""));
    await scope.getByRole("button", { name: `Copy ${name}` }).click();
    await expect.poll(read).not.toBe("");
    return read();
  }

  await page.goto("/tasks");
  await page.getByRole("link", { name: "API Keys" }).click();
  await expect(page).toHaveURL("/apikeys");
  const access = page.getByRole("region", { name: "API access" });
  expect(await copy(access, "endpoint")).toBe(`${stack.url}/functions/v1/api`);
  const first = await copy(access, "token");

  const dialog = page.getByRole("dialog");
  await access.getByRole("button", { name: "Refresh" }).click();
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(dialog).toBeHidden();
  expect(await statusWith(first)).toBe(200);
  await access.getByRole("button", { name: "Refresh" }).click();
  await dialog.getByRole("button", { name: "Refresh token" }).click();
  await expect(access).not.toContainText(first);
  await expect(access).toContainText((await user.api("GET", "/api-keys/platform")).body.bearer_token);
  expect(await statusWith(first)).toBe(401);

  await expect(dialog).toBeHidden();
  await page.getByRole("button", { name: "New token" }).click();
  await dialog.getByLabel("Name").fill("Nightly");
  await dialog.getByRole("button", { name: "Create token" }).click();
  const named = await copy(dialog, "token");
  await dialog.getByRole("button", { name: "Done" }).click();
  const row = page.getByRole("row", { name: "Nightly" });
  await expect(row).toContainText("Never");
  await expect(page.getByText(named)).toHaveCount(0);
  expect(await statusWith(named)).toBe(200);

  await row.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Run saved prompts only").check();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();
  await expect(row).not.toContainText("Never");
  expect(await statusWith(named)).toBe(403);
  await row.getByRole("button", { name: "Revoke" }).click();
  await dialog.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("No named tokens yet.")).toBeVisible();
  expect(await statusWith(named)).toBe(401);
});

test("a provider key is tested, saved and switched off, and another server's models can be run", async ({
  page,
  user,
  playground,
  allowConsoleError,
}) => {
  const own = await startProvider({ apiKey: "sk-my-very-own-key-7c1d" });
  try {
    const task = await createTask(user);
    await page.goto("/apikeys");
    const form = page.getByRole("form", { name: "OpenAI connection" });
    const [save, check] = ["Save", "Test"].map((name) => form.getByRole("button", { name }));
    await expect(save).toBeDisabled();
    await expect(check).toBeDisabled();

    await form.getByLabel("Base URL").fill(own.url);
    await form.getByLabel("API key").fill("sk-wrong");
    await check.click();
    await expect(form.getByRole("status")).toContainText("Incorrect API key provided.");
    await form.getByLabel("API key").fill(own.apiKey);
    await save.click();
    await expect(form.getByRole("status")).toHaveText("Saved!");
    await expect(form.getByLabel("API key")).toHaveValue("••••7c1d");
    await expect(form.getByLabel("Enable")).toBeChecked();
    await check.click();
    await expect(form.getByRole("status")).toHaveText("Key is valid!");

    allowConsoleError(/400.*provider-connections\/openai/);
    await form.getByLabel("Base URL").fill(own.url.replace("127.0.0.1", "localhost"));
    await save.click();
    await expect(form.getByRole("alert")).toContainText("Failed to save OpenAI key to backend");
    await expect(form.getByRole("alert")).toContainText("Enter the key for the new URL.");
    await form.getByLabel("Enable").click();
    await expect(page.getByRole("button", { name: "OpenAI Disabled" })).toBeVisible();
    await expect(form.getByRole("status")).toHaveText("Switched off. Press Save to keep your other changes.");

    await form.getByLabel("API key").fill("sk-a-newer-key-90ab");
    await form.getByLabel("Enable").click();
    await expect(form.getByRole("status")).toHaveText("Saved!");
    expect((await user.api("GET", "/api-keys/openai")).body).toEqual({
      openai_api_key: "••••90ab",
      active: true,
    });
    await form.getByLabel("Enable").click();
    await expect(page.getByRole("button", { name: "OpenAI Disabled" })).toBeVisible();

    const dialog = page.getByRole("dialog");
    await page.getByRole("button", { name: "Add compatible server" }).click();
    await dialog.getByLabel("Name").fill("Team gateway");
    await dialog.getByLabel("API key").fill(own.apiKey);
    await dialog.getByLabel("Base URL").fill(own.url);
    await dialog.getByLabel("Models").fill("gpt-4o-mini,");
    await dialog.getByRole("button", { name: "Add server" }).click();
    await expect(page.getByRole("button", { name: "Team gateway team-gateway Enabled" })).toBeVisible();

    await page.getByRole("link", { name: "Prompt Playground" }).click();
    await expect(page).toHaveURL(`/playground/${task.id}`);
    await playground.variant("A").getByRole("combobox", { name: "Model" }).fill("team-gateway");
    await expect(page.getByText("Team gateway · prices")).toBeVisible();
    await page.getByTitle("gpt-4o-mini", { exact: true }).click();
    await playground.runAll();
    await expect(playground.result(1, "A")).toContainText("echo: Answer: Where is my order?", {
      timeout: 60_000,
    });
    expect(own.requests.map(({ body }) => body.model)).toEqual(["gpt-4o-mini"]);
  } finally {
    await own.close();
  }
});
