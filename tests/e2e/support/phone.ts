import { expect } from "@playwright/test";

export const PHONE = { width: 390, height: 844 };

/** Whatever holds a whole screen must fit. Only a table may scroll sideways, inside its own frame. */
export async function expectNoSidewaysScroll(page) {
  const overflowing = () =>
    page
      .locator("html, body, header, main, .ant-modal-wrap, [role=dialog], [role=dialog] div")
      .evaluateAll((all) =>
        all
          .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
          .map((box) => `${box.tagName}.${box.className}`),
      );
  await expect.poll(overflowing).toEqual([]);
}
