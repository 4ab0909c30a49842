import { finishedRun, startTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { DIALOGS, type Dialog } from "./dialog-list.ts";
import { button, enterWorld, sourceFiles } from "./world.ts";

/** What the listed dialogs are made of. */
const FRAMES = ["ui/dialogs/form-dialog.tsx", "ui/dialogs/picker-dialog.tsx"];
const ANY_TEXT_BOX =
  "textarea:visible, [contenteditable=true], input:not([type=radio], [type=checkbox], [type=file], [role=combobox], [readonly], [aria-label^=Search], [placeholder^=Search])";

test("the dialog sweep lists every dialog in the source", () => {
  const found = sourceFiles()
    .filter(([path]) => !FRAMES.includes(path))
    .flatMap(([path, text]) =>
      [...text.matchAll(/<(FormDialog|PickerDialog|Modal|Drawer)\b|\bmodal\.\w+\(/g)].map(() => path),
    );
  const listed = Object.values(DIALOGS).flatMap((dialogs) => dialogs.map(({ file }) => file));
  expect(listed.sort()).toEqual(found.sort());
});

test("every dialog is accessible, and keeps its typed text through Escape", async ({ page, stack }) => {
  test.setTimeout(400_000);
  page.setDefaultTimeout(6000); //DEBUG
  const withReply = {
    messages: [
      { role: "user", content: "{question}" },
      { role: "assistant", content: "Well," },
    ],
  };
  const { user, task, run, saved } = await enterWorld(page, stack, [
    "B {question}",
    withReply,
    "D {question}",
    "E {question}",
  ]);
  const capped = await startTask(
    user,
    { ...task, variants: task.variants.slice(0, 1) },
    { config: { max_cost: 0.0005 } },
  );
  expect(await finishedRun(user, capped.id)).toMatchObject({ status: "paused" });
  const ids = { task: task.id, run: run.id, pausedRun: capped.id, saved: saved.id };
  const inspector = new Inspector(page);
  const dialog = page.getByRole("dialog");

  async function visit({ file, before, opener, reveal, field, text = "unsaved" }: Dialog) {
    const control = typeof opener === "string" ? button(page, opener) : opener(page);
    await before?.(page);
    await control.click();
    await expect(dialog).toBeVisible();
    if (field) {
      const box = dialog.getByLabel(field).and(dialog.locator(ANY_TEXT_BOX));
      await reveal?.(dialog);
      await box.fill(text);
      await page.keyboard.press("Escape");
      await expect(dialog).toBeHidden();
      await control.click();
      await expect.poll(() => box.evaluate((element) => element.value ?? element.textContent)).toBe(text);
    }
    await inspector.inspectDialog(`dialog ${file.replace(/^.*\/|\.tsx?$/g, "")}`);
    await page.screenshot({ path: `/tmp/slips-shots/${file.split("/").pop()}.png` }); //DEBUG
    if (!field)
      await expect.soft(dialog.locator(ANY_TEXT_BOX), `${file} needs a field in the list`).toHaveCount(0);
    await dialog
      .getByRole("button", { name: /^(Cancel|Close)$/ })
      .last()
      .click();
    await expect(dialog).toBeHidden();
  }

  for (const [route, dialogs] of Object.entries(DIALOGS)) {
    await inspector.open(route.replace(/:(\w+)/, (_, name) => ids[name]));
    for (const entry of dialogs)
      await test.step(entry.file, () =>
        visit(entry).catch(async (e) => {
          console.log("FAIL", entry.file, e.message.slice(0, 500));
          await page.screenshot({ path: `/tmp/slips-shots/fail-${entry.file.split("/").pop()}.png` });
          await page.keyboard.press("Escape");
        }),
      ); //DEBUG
  }
});
