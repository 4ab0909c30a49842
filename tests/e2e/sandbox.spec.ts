import { signUpAndWriteTwoPrompts } from "./support/first-visit.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ platform: "sandbox" });

test("with no key, the same path runs on the sandbox and is tagged Simulated", async ({
  page,
  playground,
}) => {
  await signUpAndWriteTwoPrompts(playground);
  await expect(playground.variant("A")).toContainText("sandbox-small");
  await expect(playground.variant("A")).toContainText("Simulated");

  await page.keyboard.press("ControlOrMeta+Enter");
  await playground.expectStatus("CompletedSimulated");

  for (const label of ["A", "B"]) {
    await expect(playground.averages(label)).toContainText(/Simulated[01]\.\d{3}3 of 3 scored/);
    for (const number of [1, 2, 3]) await expect(playground.result(number, label)).toContainText("Simulated");
  }
  await playground.result(1, "A").getByRole("button", { name: "Score Details" }).click();
  await expect(page.getByRole("dialog").getByRole("region", { name: "Default KPI" })).toContainText(
    "Simulated",
  );
});
