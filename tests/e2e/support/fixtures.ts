import { test as base, expect, type Page } from "@playwright/test";
import { startProvider, type Provider } from "../../support/provider/server.ts";
import { startStack, type Stack, type User } from "../../support/stack.ts";
import { Playground } from "./playground.ts";

interface WorkerFixtures {
  /** With "sandbox" the stack gets no key, as on a newcomer's machine. */
  platform: "provider" | "sandbox";
  provider: Provider;
  stack: Stack;
}

interface TestFixtures {
  /** A new account, whose session is in the browser's storage. */
  user: User;
  playground: Playground;
  /** The browser logs every failed request as an error, so a test that causes one must say so. */
  allowConsoleError: (pattern: RegExp) => void;
}

export async function logIn(
  page: Page,
  { email, password }: Pick<User, "email" | "password">,
): Promise<void> {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Log In", exact: true }).click();
}

/** Puts the user's session in the page's storage, as a sign-in would have. */
export async function actAs(page: Page, user: User): Promise<void> {
  const { session } = (await user.db.auth.getSession()).data;
  await page.goto("/config.json");
  await page.evaluate(
    ([key, value]) => localStorage.setItem(key, value),
    [user.db.auth.storageKey, JSON.stringify(session)],
  );
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  platform: ["provider", { scope: "worker", option: true }],

  provider: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
    async ({}, use) => {
      const provider = await startProvider();
      await use(provider);
      await provider.close();
    },
    { scope: "worker" },
  ],

  stack: [
    async ({ platform, provider }, use) => {
      const connection = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url };
      const stack = await startStack({ env: platform === "provider" ? connection : {} });
      await use(stack);
      await stack.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  baseURL: async ({ stack, provider }, use) => {
    provider.reset();
    await use(stack.url);
  },

  // Every test fails on a console error, an uncaught exception, or a request to another host.
  allowConsoleError: [
    async ({ context, stack }, use) => {
      const allowed: RegExp[] = [];
      const errors: string[] = [];
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
      });
      context.on("weberror", (event) => errors.push(`Uncaught ${event.error().stack}`));
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== stack.url) errors.push(`Request to ${request.url()}`);
      });
      await use((pattern) => allowed.push(pattern));
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],

  user: async ({ page, stack }, use) => {
    const user = await stack.signUp();
    await actAs(page, user);
    await use(user);
  },

  playground: async ({ page }, use) => {
    await use(new Playground(page));
  },
});

export { expect };
