import type { Page } from "@playwright/test";
import { type Mailbox, startMailbox } from "../../support/mailbox.ts";
import { startStack } from "../../support/stack.ts";
import { test as base, expect, logIn } from "../support/fixtures.ts";
import { copyPackageWithGoogle, GOOGLE_ENV, signInWithGoogle } from "../support/google.ts";

const PASSWORD = "a long enough password";
const OWNER = "owner@example.test";

const test = base.extend<object, { mailbox: Mailbox }>({
  mailbox: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      const mailbox = await startMailbox();
      await use(mailbox);
      await mailbox.close();
    },
    { scope: "worker" },
  ],
  stack: [
    async ({ mailbox }, use) => {
      const copy = await copyPackageWithGoogle();
      const env = { ...mailbox.env, ...GOOGLE_ENV, ASSAY_CONFIRM_EMAIL: "true" };
      const stack = await startStack({ root: copy.root, env });
      await use(stack);
      await stack.stop();
      await copy.remove();
    },
    { scope: "worker", timeout: 120_000 },
  ],
});

test.beforeEach(({ stack }) => stack.sql("update public.platform_settings set invite_only = false"));

async function submitPasswords(page: Page, password: string, confirmation = password): Promise<void> {
  await page.getByLabel("New password").fill(password);
  await page.getByLabel("Confirm password").fill(confirmation);
  await page.keyboard.press("Enter");
}

async function signUp(page: Page, email: string): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.keyboard.press("Enter");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
}

/** As a mail scanner does: it runs the page's scripts, in a tab of its own, and presses nothing. */
async function scan(page: Page, link: string, button: string): Promise<void> {
  const scanner = await page.context().newPage();
  await scanner.goto(link);
  await expect(scanner.getByRole("button", { name: button })).toBeVisible();
  await scanner.close();
}

async function confirm(page: Page, link: string): Promise<void> {
  await page.goto(link);
  await page.waitForTimeout(500);
  await page.getByRole("button", { name: "Confirm and Log In" }).click();
}

async function logOut(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Account menu" }).click();
  await page.getByRole("menuitem", { name: "Logout" }).click();
  await expect(page).toHaveURL("/login");
}

test("a user confirms the address, forgets the password and resets it", async ({
  allowConsoleError,
  mailbox,
  page,
  stack,
}) => {
  allowConsoleError(/status of (400|403|422|500).*auth\/v1/);
  const alert = page.getByRole("alert");
  await page.goto("/signup");
  await signUp(page, OWNER);
  await expect(alert).toContainText("Check your inbox");
  await stack.sql("update public.plans set monthly_limit = 12 where id = 'free'");
  await scan(page, mailbox.linkFor(OWNER), "Confirm and Log In");
  await confirm(page, mailbox.linkFor(OWNER));
  await expect(page.getByText("forever-free plan, with 1,200 monthly credits")).toBeVisible();
  await logOut(page);
  await confirm(page, mailbox.linkFor(OWNER));
  await expect(alert).toHaveText("This link has expired or has already been used.");
  const elsewhere = stack.anonymous().auth;
  await elsewhere.signInWithPassword({ email: OWNER, password: PASSWORD });

  mailbox.beforeAccepting = () => Promise.reject(new Error("Out of storage"));
  await page.getByRole("link", { name: "Forgot password?" }).click();
  await expect(page.getByRole("heading", { name: "Forgot your password?" })).toBeVisible();
  await page.getByLabel("Email").fill(OWNER);
  await page.keyboard.press("Enter");
  await expect(alert).toContainText(/Failed to send reset email.*The mail could not be sent/);
  mailbox.beforeAccepting = undefined;
  await stack.sql("update auth.users set recovery_sent_at = now() - interval '1 minute'");
  await page.getByRole("button", { name: "Send Reset Email" }).click();
  await expect(alert).toContainText("Check your inbox");

  await page.goto("/reset-password");
  await expect(alert).toHaveText("Invalid or missing reset token.");
  await scan(page, mailbox.linkFor(OWNER), "Reset Password");
  await page.goto(mailbox.linkFor(OWNER));
  await expect(page.getByLabel("Email")).toHaveValue(OWNER);
  await page.reload();
  await expect(page.getByLabel("Email")).toHaveValue(OWNER);
  await submitPasswords(page, "only one", "");
  await expect(alert).toHaveText("Please enter and confirm your new password.");
  await submitPasswords(page, "this one", "that one");
  await expect(alert).toHaveText("Passwords do not match.");
  await submitPasswords(page, "x".repeat(73));
  await expect(alert).toHaveText("A password can be at most 72 bytes long, and this one is 73.");
  await submitPasswords(page, PASSWORD);
  await expect(alert).toContainText(/Failed to reset password\..*different/);
  await submitPasswords(page, "a newer password");
  await expect(page).toHaveURL("/login?reset=1");
  await expect(alert).toHaveText("Your password has been reset. Please log in with your new password.");
  expect((await elsewhere.refreshSession()).data.session).toBeNull();

  await logIn(page, { email: OWNER, password: "a newer password" });
  await expect(page).toHaveURL("/tasks");
  await page.goto(mailbox.linkFor(OWNER));
  await expect(alert).toHaveText("Invalid or expired token.");
});

test("with sign-up closed, an invitation lets its guest in", async ({
  allowConsoleError,
  mailbox,
  page,
  stack,
}) => {
  allowConsoleError(/status of 500.*auth\/v1\/signup/);
  await Promise.all([page.waitForResponse("**/api/sign-up"), page.goto("/signup")]);
  await stack.sql("update public.platform_settings set invite_only = true");
  await signUp(page, "stranger@example.test");
  await expect(page.getByText("Sign-up is by invitation only")).toBeVisible();
  expect(mailbox.mailsTo("stranger@example.test")).toEqual([]);

  const guest = { email: "guest@example.test", password: PASSWORD };
  await stack.service().auth.admin.inviteUserByEmail(guest.email);
  await scan(page, mailbox.linkFor(guest.email), "Set Password");
  await page.goto(mailbox.linkFor(guest.email));
  await expect(page.getByRole("heading", { name: "Welcome to Assay" })).toBeVisible();
  await expect(page.getByLabel("Email")).toHaveValue(guest.email);
  await submitPasswords(page, PASSWORD);
  await expect(page).toHaveURL("/login?reset=1");
  await logIn(page, guest);
  await expect(page).toHaveURL("/tasks");
});

test("an invitation that is open in a tab cannot replace a password that was set since", async ({
  allowConsoleError,
  mailbox,
  page,
  stack,
}) => {
  allowConsoleError(/status of 403.*auth\/v1\/verify/);
  const email = "late@example.test";
  await stack.service().auth.admin.inviteUserByEmail(email);
  await page.goto(mailbox.linkFor(email));
  await expect(page.getByLabel("Email")).toHaveValue(email);

  const { auth } = stack.anonymous();
  await auth.resetPasswordForEmail(email);
  await auth.verifyOtp({
    token_hash: new URL(mailbox.linkFor(email)).searchParams.get("token"),
    type: "recovery",
  });
  await auth.updateUser({ password: PASSWORD });

  await submitPasswords(page, "somebody else's choice");
  await expect(page.getByRole("alert")).toContainText("Invalid or expired token.");
  await expect(page.getByRole("link", { name: "Request a new link" })).toBeVisible();
  expect((await auth.signInWithPassword({ email, password: PASSWORD })).error).toBeNull();
});

test("a deep link outlasts a confirmation in another tab", async ({ context, mailbox, page }) => {
  await page.goto("/account?from=a%26b");
  await page.getByRole("link", { name: "Sign up" }).click();
  await expect(page.getByRole("heading", { name: "Create your account" })).toBeVisible();
  await signUp(page, "linked@example.test");
  await expect(page.getByRole("alert")).toContainText("Check your inbox");
  const other = await context.newPage();
  await confirm(other, mailbox.linkFor("linked@example.test"));
  await expect(other).toHaveURL(/\/account\?from=a%26b#?$/);
  await expect(other.getByRole("heading", { name: "Account Overview" })).toBeVisible();
});

test("Supabase's default link leads to the password form, and logs nobody in", async ({
  mailbox,
  page,
  stack,
}) => {
  const email = "default-link@example.test";
  await stack.service().auth.admin.inviteUserByEmail(email);
  await stack.anonymous().auth.resetPasswordForEmail(email);
  const token = new URL(mailbox.linkFor(email)).searchParams.get("token");

  await page.goto(`/auth/v1/verify?type=recovery&token=${token}`);
  await expect(page).toHaveURL("/reset-password?type=recovery");
  await page.reload();
  await expect(page.getByLabel("Email")).toHaveValue(email);
  await page.getByRole("link", { name: "Back to login" }).click();
  await expect(page.getByRole("heading", { name: "Log in" })).toBeVisible();
});

test("Google signs up and logs in, unless it is declined or sign-up is closed", async ({ page, stack }) => {
  const alert = page.getByRole("alert");
  await page.goto("/signup");
  await signInWithGoogle(page, { code: "first@example.test" });
  await expect(page.getByText("forever-free plan")).toBeVisible();
  await logOut(page);
  await signInWithGoogle(page, { error: "access_denied" });
  await expect(alert).toHaveText(/Login with Google failed\.\s*Access was not granted/);

  await stack.sql("update public.platform_settings set invite_only = true");
  await signInWithGoogle(page, { code: "second@example.test" });
  await expect(alert).toHaveText(/Login with Google failed\.\s*Sign-up is by invitation only/);
  expect(await stack.sql("select from auth.users where email = 'second@example.test'")).toEqual([]);

  await stack.service().auth.admin.inviteUserByEmail("second@example.test");
  await signInWithGoogle(page, { code: "second@example.test" });
  await expect(page).toHaveURL("/tasks");
  await logOut(page);
  await page.goto("/apikeys?from=mail");
  await expect(page).toHaveURL("/login");
  await signInWithGoogle(page, { code: "first@example.test" });
  await expect(page).toHaveURL("/apikeys?from=mail");
});
