import { expect, test } from "../support/fixtures.ts";
import { DIALOGS } from "./dialog-list.ts";
import { dialogsInSource } from "./source.ts";
import { press } from "./steps.ts";
import { sweep } from "./sweep.ts";

/** Not those that hold a choice or a search. */
const TEXT_BOX =
  "textarea:visible, [contenteditable=true], input:not([type=radio], [type=checkbox], [type=file], [role=combobox], [readonly], [aria-label^=Search], [placeholder^=Search])";

test("the list names every dialog in the source", () => {
  const listed = Object.values(DIALOGS).flatMap((dialogs) => dialogs.map(({ file }) => file));
  expect(listed.sort()).toEqual(dialogsInSource().sort());
});

test("every dialog is accessible, and keeps its typed text through Escape", async ({
  page,
  stack,
  provider,
}) => {
  const dialog = page.getByRole("dialog");

  await sweep(
    { page, stack, provider },
    {
      list: DIALOGS,
      nameOf: ({ file }) => file,
      async visit(
        { file, menu, opener, openBy = press(opener), reveal, field, text = "unsaved" },
        inspector,
      ) {
        async function open(): Promise<void> {
          if (menu) await press(menu)(page);
          await openBy(page);
          await dialog.waitFor();
        }

        await open();
        if (field) {
          const box = dialog.getByLabel(field).and(dialog.locator(TEXT_BOX));
          await reveal?.(dialog);
          await box.fill(text);
          await page.keyboard.press("Escape");
          await dialog.waitFor({ state: "hidden" });
          await open();
          if (!(await box.isVisible())) await reveal?.(dialog);
          const shown = () => box.evaluate((element) => element.value ?? element.textContent);
          await expect.poll(shown, { intervals: [30] }).toBe(text);
        }
        await inspector.inspectDialog(`dialog ${file.replace(/^.*\/|\.tsx?$/g, "")}`);
        if (!field) expect(await dialog.locator(TEXT_BOX).count(), "Text boxes, but no `field`").toBe(0);
      },
    },
  );
});
