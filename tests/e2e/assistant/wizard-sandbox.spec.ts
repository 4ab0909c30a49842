import { expect, test } from "../support/fixtures.ts";
import { expectEvaluation, startFromTemplate } from "../support/wizard.ts";

test.use({ platform: "sandbox" });

test("with no key, each template ends at a simulated evaluation", async ({ page, playground, user }) => {
  await page.goto("/tasks");
  for (const template of ["Sort support tickets", "Extract invoice data", "Reply to reviews"]) {
    await startFromTemplate(page, template);
    await expectEvaluation(page);
    await playground.expectStatus("Completed");
    await expect(page.getByRole("complementary", { name: "Sandbox" })).toContainText("Simulated.");
    await expect(page.getByRole("list", { name: "Skipped steps" })).toBeHidden();
    for (const label of ["A", "B"]) await expect(playground.averages(label)).toContainText("4 of 4 scored");
  }
  expect((await user.db.from("tasks").select("id")).data).toHaveLength(3);
});
