import { isJudgeCall, judgedSection, verdict } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { expect, test } from "../support/fixtures.ts";

test("a version goes bad, the alert appears, its calls become a dataset, and a rollback holds from the next call", async ({
  page,
  playground,
  provider,
  user,
}) => {
  provider.script((body) =>
    isJudgeCall(body) ? verdict(Number(judgedSection(body, "output").includes("Kindly"))) : undefined,
  );
  const { id } = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Reply",
    prompt_content: "Kindly {q}",
  });
  const dataset = await callApi(user, "POST", "/datasets", { name: "Regressions" });
  const call = (q) => callApi(user, "POST", `/prompts/saved/${id}/run`, { q });
  const callMany = (count) => Promise.all(Array.from({ length: count }, (_, index) => call(`q${index}`)));
  await page.goto(`/saved-prompts?savedPromptId=${id}`);
  await page.getByRole("button", { name: "Set up monitoring" }).click();
  await page.getByLabel("Share of calls to score").fill("100");
  await page.getByLabel("Goal of a new judge").fill("Is it kind?");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  const figures = page.getByRole("region", { name: "In production" });
  await expect(figures).toContainText("100.0% of calls are scored by Quality");

  await callMany(50);
  await expect(figures).toContainText(/100.0% \(.*\) on 50/, { timeout: 30_000 });
  await callApi(user, "POST", "/prompts/saved", { id, prompt_title: "Reply", prompt_content: "Curtly {q}" });
  await callMany(14);
  await page.reload();
  await expect(page.getByRole("alert").filter({ hasText: "Quality has fallen on version 2" })).toBeVisible({
    timeout: 30_000,
  });
  await expect(figures).toContainText(/0.0% \(.*\) on 14/, { timeout: 30_000 });
  await page.getByRole("button", { name: "Show its low-scoring calls" }).click();
  await page.getByRole("button", { name: "Add these to dataset" }).click();
  await playground.choose(page.getByRole("combobox", { name: "Dataset" }), "Regressions");
  await page.getByRole("dialog").getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByText("Added 14 samples")).toBeVisible();
  expect(await callApi(user, "GET", `/datasets/${dataset.id}/samples`)).toHaveLength(14);

  await page.getByRole("button", { name: "Roll back" }).click();
  await expect(page.getByText("Version 1 is live now.")).toBeVisible();
  await figures.scrollIntoViewIfNeeded();
  expect(await call("again")).toMatchObject({ version: 1, output: "echo: Kindly again" });
});
