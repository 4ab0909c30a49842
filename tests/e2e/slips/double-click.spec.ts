import { callApi } from "../../support/requests.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { CONTROLS } from "./control-list.ts";
import { HARMLESS_TWICE } from "./harmless-list.ts";
import { callersOf, mutationsInSource } from "./source.ts";
import { button } from "./steps.ts";
import { sweep } from "./sweep.ts";

test("the lists name every mutation in the source, and a control for each file that calls one", () => {
  const swept = Object.values(CONTROLS).flatMap((controls) => controls.map(({ hook }) => hook));
  const listed = [...swept, ...Object.values(HARMLESS_TWICE).flat()];
  expect(
    mutationsInSource().filter((hook) => !listed.includes(hook)),
    "In neither list",
  ).toEqual([]);
  expect(
    listed.filter((hook) => callersOf(hook).length === 0),
    "Listed, but never called",
  ).toEqual([]);
  for (const hook of new Set(swept)) {
    const callers = callersOf(hook);
    expect
      .soft(swept.filter((other) => other === hook).length, `Entries for ${hook}, of ${callers.join(", ")}`)
      .toBeGreaterThanOrEqual(callers.length);
  }
});

test("every control that creates or spends acts once, however late the second click is", async ({
  page,
  stack,
  provider,
  allowConsoleError,
}) => {
  // With one grade there is nothing to test a rubric on, so that request, sent once, is refused.
  allowConsoleError(/400.*improve-judge/);
  const dialog = page.getByRole("dialog");
  let sent: string[] = [];
  page.on("request", (request) => sent.push(`${request.method()} ${new URL(request.url()).pathname}`));

  async function click(clickCount: number): Promise<void> {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }

  await sweep(
    { page, stack, provider },
    {
      list: CONTROLS,
      nameOf: ({ hook }) => hook,
      async visit({ target, sends }, inspector) {
        await inspector.settle();
        const scope = (await dialog.isVisible()) ? dialog : page;
        const control = typeof target === "function" ? target(page) : button(scope, target);
        // Waits until it can be pressed, and moves the pointer onto it.
        await control.click({ trial: true });
        sent = [];
        const matching = () => sent.filter((request) => sends.test(request));

        // The second click comes at once, and the third only when the first one's work is done.
        await click(1);
        await click(2);
        await expect.poll(matching, { intervals: [30] }).not.toEqual([]);
        await inspector.settle();
        await click(3);
        await inspector.settle();
        expect(matching()).toHaveLength(1);
      },
    },
  );
});

test("Enter pressed twice, or a call repeated within one frame, acts once", async ({
  page,
  context,
  user,
}) => {
  const devTools = await context.newCDPSession(page);
  const inspector = new Inspector(page);
  const tokenNames = async () => (await callApi(user, "GET", "/api-keys")).map(({ name }) => name).sort();
  const dialog = page.getByRole("dialog");

  // With the times given, a slow machine cannot turn the two into separate presses.
  async function pressEnter(timestamp: number) {
    const key = { key: "Enter", code: "Enter", windowsVirtualKeyCode: 13, timestamp };
    await devTools.send("Input.dispatchKeyEvent", { ...key, type: "keyDown", text: "\r" });
    await devTools.send("Input.dispatchKeyEvent", { ...key, type: "keyUp" });
  }

  await inspector.open("/apikeys");
  await button(page, "New token").click();
  await dialog.getByLabel("Name").fill("By keyboard");
  const now = Date.now() / 1000;
  await pressEnter(now);
  await button(dialog, "Done").focus();
  await pressEnter(now + 0.2);
  await inspector.settle();
  await expect(dialog).toContainText("It will not be shown again.");
  await pressEnter(now + 1);
  await expect(dialog).toBeHidden();

  await button(page, "New token").click();
  await expect(dialog.getByLabel("Name")).toHaveValue("");
  await dialog.getByLabel("Name").fill("By script");
  await button(dialog, "Create token").evaluate((submit) => [submit.click(), submit.click()]);
  await expect(button(dialog, "Done")).toBeVisible();
  await inspector.settle();
  expect(await tokenNames()).toEqual(["By keyboard", "By script"]);
});
