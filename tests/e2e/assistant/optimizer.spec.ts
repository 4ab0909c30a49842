import { rowsOf } from "../../support/requests.ts";
import { RULE_CHECK, RULE_PROMPT, ruleRows, ruleWorld } from "../../support/rule-world.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

test("a prompt is optimised from its task, tested, and added as a variant", async ({
  page,
  provider,
  user,
  allowConsoleError,
}) => {
  allowConsoleError(/400.*estimate/);
  provider.script(ruleWorld);
  const task = await createTask(user, {
    prompts: [RULE_PROMPT],
    rows: ruleRows(48),
    evaluators: [RULE_CHECK],
  });
  await page.goto(`/tasks/${task.id}`);
  await page.getByRole("button", { name: "Optimise" }).click();
  await page.getByLabel("Most calls").fill("20");
  await expect(page.getByRole("dialog")).toContainText("does not pay for one rewrite");
  await page.getByLabel("Most calls").fill("600");
  await expect(page.getByRole("dialog")).toContainText(
    /This buys about \d+ rewrites, learned from 16 samples/,
  );
  await page.getByRole("button", { name: "Start" }).click();

  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    /On 16 test rows that it never saw.*is real.*1,000 calls cost/,
    { timeout: 60_000 },
  );
  await page.getByRole("button", { name: "Candidate 1", exact: true }).click();
  await expect(page.getByRole("group", { name: "Chosen candidate" }).locator("ins")).toContainText("Rule:");
  await page.getByRole("button", { name: "Add as a new variant" }).click();
  await expect(page).toHaveURL(`/playground/${task.id}`);
  await expect(page.getByText(/Rule: \w+ goes to/).first()).toBeVisible();
  expect(await rowsOf(user.db.from("variants").select("name").eq("position", 1))).toEqual([
    { name: "Optimised prompt" },
  ]);
});
