import { gzipSync } from "node:zlib";
import { createTask } from "../../support/runs.ts";
import { expect, logIn, test } from "../support/fixtures.ts";

test("the login page weighs under 350 KB gzipped, fonts included", async ({ page }) => {
  const bodies: Array<Promise<Buffer>> = [];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto("/login");
  await expect(page.getByRole("heading", { name: "Log in" })).toBeVisible();
  await page.evaluate(() => document.fonts.ready);

  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`The login page is ${Math.round(bytes / 1000)} KB gzipped.`);
  expect(bytes).toBeLessThan(350_000);
});

test("routes follow the sign-in state, and the next user sees nothing of the last", async ({
  page,
  stack,
  user,
}) => {
  await createTask(user, { name: "Private work" });
  for (const path of ["/", "/login", "/forgot", "/signup", "/no/such/page"]) {
    await page.goto(path);
    await expect(page).toHaveURL("/tasks");
  }
  await expect(page.getByRole("article", { name: "Private work" })).toBeVisible();

  await page.getByRole("button", { name: "Account menu" }).click();
  await expect(page.getByText(user.email)).toBeVisible();
  await page.getByRole("menuitem", { name: "Logout" }).click();
  await expect(page).toHaveURL("/login");

  // With the new list held back, anything on screen would have come from the cache.
  await page.route("**/rest/v1/tasks?*", () => undefined);
  await logIn(page, await stack.signUp());
  await expect(page.getByText("Loading tasks...")).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(0);
});

test("wrong credentials and bad sign-ups are explained", async ({ allowConsoleError, page, stack }) => {
  allowConsoleError(/status of 4\d\d.*auth\/v1/);
  const { email } = await stack.signUp();
  await page.goto("/playground");
  await expect(page).toHaveURL("/login");
  await expect(page.getByRole("button", { name: "Google sign-in is not configured" })).toBeDisabled();
  await logIn(page, { email, password: "not the password" });
  await expect(page.getByRole("alert")).toHaveText("Invalid credentials");

  await page.goto("/signup");
  await page.getByLabel("Email").fill("owner@");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Please enter a valid email address.")).toBeVisible();
  await page.getByLabel("Email").fill(email);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Sign Up", exact: true }).click();
  await expect(page.getByText("Please fill in all fields.")).toBeVisible();
  await page.getByLabel("Password").fill("пароль".repeat(7));
  await expect(page.getByText("A password can be at most 72 bytes long, and this one is 84.")).toBeVisible();
  await page.getByLabel("Password").fill("another long password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Registration failed.")).toBeVisible();
});

test("a token that the server refuses logs the user out", async ({ allowConsoleError, page, user }) => {
  allowConsoleError(/status of 40[13]/);
  await page.goto("/tasks");
  await expect(page.getByText("No tasks found.")).toBeVisible();
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.endsWith("-auth-token"));
    const session = JSON.parse(localStorage.getItem(key));
    session.access_token = session.access_token.replace(/[^.]+$/, "A".repeat(43));
    localStorage.setItem(key, JSON.stringify(session));
  });
  await page.getByRole("link", { name: "Prompt Playground" }).click();
  await expect(page).toHaveURL("/login");
  await expect(page.getByRole("alert")).toHaveText("Session expired. Please login again.");
  await logIn(page, user);
  await expect(page).toHaveURL("/playground");
});

test("a deep link outlasts the login, a sign-up and an ended session, but not a logout", async ({
  allowConsoleError,
  context,
  page,
  stack,
}) => {
  allowConsoleError(/status of 40[13]|ERR_INTERNET_DISCONNECTED|Failed to fetch/);
  const user = await stack.signUp();
  const link = `/playground/${(await createTask(user)).id}?tab=evaluators`;
  const expectNoSidewaysScroll = async (heading) => {
    await expect(page.getByRole("heading", { name: heading })).toBeVisible();
    const wide = () =>
      [...document.querySelectorAll("body, body *")].filter(
        (one) => one.getBoundingClientRect().right > 390.5,
      ).length;
    expect([
      await page.evaluate(wide),
      await page.evaluate(() => document.documentElement.scrollWidth),
    ]).toEqual([0, 390]);
  };

  await test.step("on a phone, by way of the other sign-in pages and a reload", async () => {
    await page.setViewportSize({ width: 390, height: 780 });
    await page.goto(link);
    await expectNoSidewaysScroll("Log in");
    for (const [path, heading] of [
      ["/signup", "Create your account"],
      ["/forgot", "Forgot your password?"],
      ["/reset-password", "Reset your password"],
      ["/confirm?token=a", "Confirm your address"],
      ["/login", "Log in"],
    ]) {
      await page.goto(path);
      await expectNoSidewaysScroll(heading);
    }
    await page.waitForTimeout(500);
    await page.setViewportSize({ width: 1280, height: 800 });
    await logIn(page, user);
    await expect(page).toHaveURL(link);
  });

  await test.step("after a sign-out everywhere", async () => {
    // A page that is still loading would meet the refusal first.
    await page.goto("/config.json");
    await user.db.auth.signOut({ scope: "global" });
    await page.goto(link);
    await expect(page.getByRole("alert")).toHaveText("Session expired. Please login again.");
    await logIn(page, user);
    await expect(page).toHaveURL(link);
  });

  await test.step("logging out with no network leads to the login page, and forgets the link", async () => {
    await page.reload();
    await expect(page.getByRole("tab", { name: "Evaluators" })).toBeVisible();
    await context.setOffline(true);
    await page.getByRole("button", { name: "Account menu" }).click();
    await page.getByRole("menuitem", { name: "Logout" }).click();
    await expect(page.getByRole("heading", { name: "Log in" })).toBeVisible();
    await context.setOffline(false);
    await logIn(page, user);
    await expect(page).toHaveURL("/tasks");
  });

  await test.step("a deleted user is logged out, and signs up again to the page that they were on", async () => {
    await page.goto("/api-reference");
    await expect(page.getByLabel("Search routes")).toBeVisible();
    await stack.service().auth.admin.deleteUser(user.id);
    // This page reads only from the Data API, which refuses nothing.
    await page.getByRole("link", { name: "Create with AI" }).click();
    await expect(page.getByRole("alert")).toHaveText("Session expired. Please login again.");
    await page.getByRole("link", { name: "Sign up" }).click();
    await expect(page.getByRole("heading", { name: "Create your account" })).toBeVisible();
    await page.getByLabel("Email").fill(user.email);
    await page.keyboard.press("Enter");
    await page.getByLabel("Password").fill(user.password);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL("/create-with-ai");
  });

  await test.step("a path that a browser would read as another site is dropped", async () => {
    await page.evaluate(() => localStorage.clear());
    await page.goto(`${stack.url}//elsewhere.example.test/tasks`);
    await logIn(page, user);
    await expect(page).toHaveURL("/tasks");
  });
});

test("an expired session is renewed, and one that cannot be logs the user out", async ({
  allowConsoleError,
  page,
  stack,
  user,
}) => {
  allowConsoleError(/status of 40[013]|Refresh Token/i);
  const expire = () =>
    page.evaluate(() => {
      const key = Object.keys(localStorage).find((name) => name.endsWith("-auth-token"));
      localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), expires_at: 1 }));
    });
  await expire();
  await Promise.all([page.waitForResponse("**/token?grant_type=refresh_token"), page.goto("/tasks")]);
  await expect(page.getByText("No tasks found.")).toBeVisible();

  for (const comeBack of [
    () => page.getByRole("link", { name: "Prompt Playground" }).click(),
    () => page.reload(),
  ]) {
    await stack.sql("delete from auth.sessions where user_id = $1", [user.id]);
    await expire();
    await comeBack();
    await expect(page.getByRole("alert")).toHaveText("Session expired. Please login again.");
    await logIn(page, user);
    await page.getByRole("link", { name: "AI Tasks" }).click();
    await expect(page.getByText("No tasks found.")).toBeVisible();
  }
});

test("the theme and the side panel are remembered", async ({ page, user }) => {
  await page.goto("/tasks");
  await page.getByRole("button", { name: "Collapse side panel" }).click();
  await page.getByRole("button", { name: "Account menu" }).click();
  await expect(page.getByRole("menu").last()).toContainText(user.email);
  await page.getByRole("menuitem", { name: "Dark theme" }).click();
  await page.reload();
  await expect(page.getByRole("button", { name: "Expand side panel" })).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(15, 16, 21)");
});
