import { recordUsage, setRole } from "../../support/admin.ts";
import { callApi } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, logIn, test } from "../support/fixtures.ts";

const section = (page, name) => page.getByRole("region", { name, exact: true });
const rowOf = (page, name, text) => section(page, name).getByRole("row").filter({ hasText: text });
const entry = (page, name) => page.getByRole("navigation").getByRole("link", { name });

async function signUpAs(page, stack, role) {
  const user = await stack.signUp();
  await setRole(stack, user, role);
  await page.goto("/login");
  await logIn(page, user);
  await expect(page).toHaveURL("/tasks");
  return user;
}

test("a user meets the limit, follows the toast to the account and asks for an upgrade", async ({
  page,
  stack,
  playground,
  allowConsoleError,
}) => {
  allowConsoleError(/403.*\/start/);
  const user = await signUpAs(page, stack, "user");
  await expect(entry(page, "Account")).toBeVisible();
  await expect(entry(page, "Admin")).toHaveCount(0);
  await page.goto("/invite");
  await expect(page).toHaveURL("/tasks");

  await recordUsage(stack, user, { cost: 5.25 });
  await recordUsage(stack, user, { cost: 1.5, payer: "own", model: "gpt-6-sol" });
  await playground.open((await createTask(user)).id);
  await playground.runAll();
  const link = page.getByRole("link", { name: "Go to Account" });
  await expect(page.getByRole("alert").filter({ has: link }).first()).toContainText(
    "Account limit reached. Please visit your account page to upgrade or manage your limits.",
  );
  await link.click();

  await expect(section(page, "Current limits")).toContainText("max free spending (per month)$5.00");
  await expect(section(page, "Current limits")).toContainText("$5.25 spent, 0 credits left");
  await expect(page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "100");
  await expect(section(page, "Usage by day")).toContainText("$1.50 went on your own keys");
  await expect(section(page, "Usage by day").locator("canvas")).toBeVisible();
  await expect(section(page, "Usage by day")).toContainText("Your own key: $1.50");
  await expect(rowOf(page, "Usage by model", "gpt-6-sol")).toContainText("Your own key");

  const upgrade = page.getByRole("button", { name: "Upgrade" });
  await upgrade.click();
  await expect(page.getByText("Your request is waiting for an administrator.")).toBeVisible();
  await stack.sql("update public.accounts set plan_id = 'paid' where user_id = $1", [user.id]);
  await stack.sql("update public.upgrade_requests set status = 'approved' where user_id = $1", [user.id]);
  await page.reload();
  await expect(section(page, "Current limits")).toContainText("PackagepaidMonthly credits5,000");
  await expect(upgrade).toBeDisabled();
});

test("an admin reads the dashboard and takes every action", async ({ page, stack, allowConsoleError }) => {
  allowConsoleError(/(404|403).*\/admin\//);
  const [approved, declined] = [await stack.signUp(), await stack.signUp()];
  const admin = await signUpAs(page, stack, "admin");
  const summaryOf = (user) => callApi(user, "GET", "/account/summary");
  const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
  const dialog = page.getByRole("dialog");

  await test.step("analytics and activity", async () => {
    await stack.sql("delete from public.activity");
    await entry(page, "Admin").click();
    await expect(page.getByText("No activity data found.")).toBeVisible();
    await expect(page.getByText("No unique user data found.")).toBeVisible();
    await page.getByRole("tab", { name: "User Activity" }).click();
    await expect(page.getByText("No recent actions found.")).toBeVisible();

    await createTask(approved);
    await recordUsage(stack, approved, { cost: 0.75 });
    for (const user of [approved, declined]) await callApi(user, "POST", "/account/upgrade");
    await page.getByRole("tab", { name: "Analytics" }).click();
    await expect(page.locator("figure canvas")).toHaveCount(2);
    await expect(section(page, "Activity")).toContainText("Actions: 6");
    await expect(section(page, "Unique users")).toContainText("Users: 2");
    await page.getByRole("tab", { name: "User Activity" }).click();
    await page.getByLabel("Search users").fill(approved.email);
    await expect(rowOf(page, "User statistics", approved.email)).toContainText("$0.75");
    await expect(rowOf(page, "Recent actions", "POST /rest/v1/tasks")).toContainText(approved.email);
  });

  await test.step("upgrades and limits", async () => {
    await page.getByRole("tab", { name: "Admin Actions" }).click();
    await press(rowOf(page, "Upgrade requests", approved.email), "Approve");
    await press(rowOf(page, "Upgrade requests", declined.email), "Decline");
    await expect(page.getByText("No requests are waiting.")).toBeVisible();
    expect(await summaryOf(approved)).toMatchObject({ package: "paid", cost_limit: 50 });

    await page.getByLabel("Search users").fill(declined.email);
    await expect(section(page, "User limits").getByRole("row")).toHaveCount(2);
    await press(rowOf(page, "User limits", declined.email), "Edit limits");
    await dialog.getByLabel("Custom monthly limit").fill("abc");
    await press(dialog, "Save");
    await expect(dialog.getByRole("alert")).toContainText("Enter a number from 0 to");
    await dialog.getByLabel("Custom monthly limit").fill("7,50");
    await press(dialog, "Save");
    await expect(rowOf(page, "User limits", declined.email)).toContainText("custom, $7.50");
    expect(await summaryOf(declined)).toMatchObject({
      package: "free",
      cost_limit: 7.5,
      upgrade_request: "declined",
    });
  });

  await test.step("the cap, invite-only sign-up and an invitation", async () => {
    try {
      await page.getByLabel("Monthly cap over all users").fill("250");
      await page.getByLabel("Invite-only sign-up").click();
      await press(page, "Save Settings");
      await expect(page.getByText("Settings saved.")).toBeVisible();
      expect(await stack.sql("select monthly_cap from public.platform_settings")).toEqual([
        { monthly_cap: 250 },
      ]);
      await expect(stack.signUp()).rejects.toThrow();

      await page.getByLabel("Email to invite").fill("newcomer@example.test");
      await press(page, "Send Invite");
      await expect(page.getByText("Invitation sent successfully!")).toBeVisible();
      await expect.poll(() => stack.output()).toContain("newcomer@example.test");
    } finally {
      // Other tests sign up on this stack.
      await stack.sql("update public.platform_settings set invite_only = false");
    }
  });

  await test.step("the catalogue", async () => {
    const row = rowOf(page, "Model catalogue", "vendor/example-1");
    await press(page, "Add Model");
    await dialog.getByLabel("Model ID").fill("vendor/example-1");
    await dialog.getByLabel("Input", { exact: true }).fill("0.125");
    await dialog.getByLabel("Output", { exact: true }).fill("2");
    await press(dialog, "Save");
    await expect(dialog).toBeHidden();
    await page.getByLabel("Search models").fill("vendor/");
    await expect(row).toContainText("$0.125$2.00");

    await press(row, "Edit model");
    await press(dialog, "Add Price");
    const price = dialog.getByRole("group", { name: "Price 2" });
    await price.getByLabel("From").fill("2020-01-01");
    await price.getByLabel("Input", { exact: true }).fill("0.25");
    await price.getByLabel("Output", { exact: true }).fill("3");
    await press(dialog, "Save");
    await expect(row).toContainText("$0.25$3.00");
    await press(row, "Remove model");
    await press(dialog, "Delete");
    await expect(page.getByText("No models found.")).toBeVisible();
  });

  await test.step("deleting a user", async () => {
    await page.getByLabel("Email to delete").fill("nobody@example.test");
    await expect(page.getByRole("button", { name: "Delete User" })).toBeDisabled();
    await page.getByLabel("irreversible").check();
    await press(page, "Delete User");
    await expect(
      page.getByText("Failed to delete user: No user has the address nobody@example.test."),
    ).toBeVisible();
    await page.getByLabel("Email to delete").fill(declined.email);
    await press(page, "Delete User");
    await expect(page.getByText("User deleted successfully!")).toBeVisible();
    await expect(page.getByText("No user stats found.")).toBeVisible();
  });

  await test.step("losing the role", async () => {
    await setRole(stack, admin, "user");
    await page.getByRole("tab", { name: "User Activity" }).click();
    await expect(page.getByText("Failed to fetch user stats table")).toBeVisible();
    await expect(page.getByText("Failed to fetch API logs")).toBeVisible();
    await expect(page.getByRole("table")).toHaveCount(0);
  });
});
