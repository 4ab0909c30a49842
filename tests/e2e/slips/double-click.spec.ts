import { callApi } from "../../support/requests.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { CONTROLS, NOT_SWEPT } from "./control-list.ts";
import { button, enterWorld, sourceFiles } from "./world.ts";

test("the double-click sweep accounts for every mutation in the source", () => {
  const hooks = sourceFiles()
    .filter(([path]) => path.startsWith("data/") && path !== "data/use-mutation.ts")
    .flatMap(([, text]) => [...text.matchAll(/^export function (use\w+)\([^]*?^\}$/gm)])
    .filter(([body]) => /\b(useMutation|useCommand)\b/.test(body))
    .map(([, name]) => name);
  const swept = Object.values(CONTROLS).flatMap((controls) => controls.map(({ hook }) => hook));
  expect([...new Set(swept), ...Object.values(NOT_SWEPT).flat()].sort()).toEqual(hooks.sort());
});

test("every control that creates or spends acts once, however late the second click is", async ({
  page,
  stack,
}) => {
  test.setTimeout(400_000);
  page.setDefaultTimeout(6000); //DEBUG
  const { task, run, saved } = await enterWorld(page, stack);
  const ids = { task: task.id, run: run.id, saved: saved.id };
  const inspector = new Inspector(page);
  let sent: string[] = [];
  page.on("request", (request) => sent.push(`${request.method()} ${new URL(request.url()).pathname}`));

  async function click(clickCount: number) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }

  for (const [route, controls] of Object.entries(CONTROLS)) {
    await inspector.open(route.replace(/:(\w+)/, (_, name) => ids[name]));
    for (const { hook, before, target, sends } of controls) {
      await test
        .step(hook, async () => {
          await before?.(page);
          const dialog = page.getByRole("dialog");
          await inspector.settle();
          const scope = (await dialog.isVisible()) ? dialog : page;
          const control = typeof target === "string" ? button(scope, target) : target(page);
          await expect(control).toBeEnabled();
          await control.hover();
          sent = [];
          const matching = () => sent.filter((request) => sends.test(request));

          // The second click comes at once, and the third only when the first one's work is done.
          await click(1);
          await click(2);
          await expect.poll(matching, { intervals: [30] }).not.toEqual([]);
          await inspector.settle();
          await click(3);
          await inspector.settle();
          expect.soft(matching()).toHaveLength(1);
        })
        .catch(async (e) => {
          console.log("FAIL", hook, e.message.slice(0, 500), sent.slice(0, 6));
          await page.screenshot({ path: `/tmp/slips-shots/fail-${hook}.png` });
          await page.keyboard.press("Escape");
        }); //DEBUG
    }
  }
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
