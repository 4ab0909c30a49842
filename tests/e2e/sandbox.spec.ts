import { signUpAndWriteTwoPrompts } from "./support/first-visit.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ platform: "sandbox" });

test("with no key, one banner says Simulated, and tags tell it from a real model", async ({
  page,
  playground,
  provider,
}) => {
  const banner = page.getByRole("complementary", { name: "Sandbox" });
  const tags = page.getByText("Simulated", { exact: true }).filter({ visible: true });
  await signUpAndWriteTwoPrompts(playground);
  await expect(playground.variant("A")).toContainText("sandbox-small");
  await expect(banner).toContainText("Simulated.");

  await page.keyboard.press("ControlOrMeta+Enter");
  await playground.expectStatus("Completed");
  for (const label of ["A", "B"])
    await expect(playground.averages(label)).toContainText(/\d\.\d%3 of 3 scored/);
  await expect(tags).toHaveCount(0);

  await page.evaluate(
    async (connection) => {
      const key = Object.keys(localStorage).find((name) => name.endsWith("-auth-token"));
      const headers = { authorization: `Bearer ${JSON.parse(localStorage[key]).access_token}` };
      await fetch("/functions/v1/api/provider-connections/lab", {
        method: "PUT",
        headers,
        body: JSON.stringify(connection),
      });
    },
    { base_url: provider.url, key: provider.apiKey },
  );
  await page.reload();
  await playground.choose(playground.variant("B").getByLabel("Model"), "gpt-4.1");
  await expect(banner).toContainText("Simulated in part.");
  await expect(playground.variant("A")).toContainText("Simulated");
  await expect(playground.variant("B")).not.toContainText("Simulated");
  await expect(playground.result(1, "B")).toContainText("Simulated");
  await playground.result(1, "A").getByRole("button", { name: "Score Details" }).click();
  await expect(page.getByRole("dialog").getByRole("region", { name: "Default KPI" })).toContainText(
    "Simulated",
  );

  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "View Results" }).click();
  await expect(banner).toContainText("Simulated.");
  await expect(tags).toHaveCount(0);
  await page.getByRole("link", { name: "View Task" }).click();
  await expect(page.getByRole("group", { name: "Latest run" })).toBeVisible();
  await expect(banner).toContainText("Simulated.");
  await expect(tags).toHaveCount(0);
  await page.getByRole("link", { name: "AI Tasks" }).click();
  await expect(banner).toBeHidden();
});
