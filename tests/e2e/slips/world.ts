import type { Page } from "@playwright/test";
import { setRole } from "../../support/admin.ts";
import { declare, png, refOf } from "../../support/attachments.ts";
import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import type { Provider } from "../../support/provider/server.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, runTask, startTask } from "../../support/runs.ts";
import type { Stack } from "../../support/stack.ts";
import { createTeam } from "../../support/teams.ts";
import { expect, logIn } from "../support/fixtures.ts";
import { ruleTask } from "../../support/rule-world.ts";

export interface Stage {
  page: Page;
  stack: Stack;
  provider: Provider;
}

/** Signs in an admin who has something for every screen. Answers the ids that the lists' addresses name. */
export async function enterWorld({ page, stack, provider }: Stage): Promise<Record<string, string>> {
  // Outputs come up for grading in a random order, and failing any of them must be a disagreement.
  provider.script((body) => (isJudgeCall(body) ? verdict(0.9) : undefined));
  const [user, applicant] = [await stack.signUp(), await stack.signUp()];
  await setRole(stack, user, "admin");
  await callApi(applicant, "POST", "/account/upgrade");

  const messages = [
    { role: "user", content: "{question}" },
    { role: "assistant", content: "Well," },
  ];
  const crowdedTask = await createTask(user, {
    name: "Five prompts",
    prompts: [{ messages }, ...["B", "C", "D", "E"].map((letter) => `${letter} {question}`)],
  });
  const bareTask = await createTask(user, { name: "No dataset", prompts: ["Say hello."], rows: [] });
  await rowsOf(user.db.from("tasks").update({ dataset_id: null }).eq("id", bareTask.id));
  const photo = await refOf(user, "grey.png", png());
  const pictureTask = await createTask(user, { name: "Pictures", prompts: ["{photo}"], rows: [{ photo }] });
  await declare(user, pictureTask, { photo: "image" });
  const task = await createTask(user, {
    prompts: ["Kindly: {question}", "Briefly: {question}"],
    rows: ["lamp", "desk", "sofa", "rug"].map((thing, index) => ({
      question: `Where is my ${thing}?`,
      label: index % 2 ? "order" : "refund",
    })),
    evaluators: [
      { name: "Quality", goal: "Is the answer helpful?" },
      { name: "Label", type: "exact", expected_column: "label" },
    ],
  });

  const pairedRun = await runTask(user, crowdedTask, {
    kpis: [{ name: "Better", type: "pairwise", goal: "Which helps more?" }],
  });
  const pausedRun = await startTask(user, task, { config: { max_cost: 0.0005 } });
  expect(await finishedRun(user, pausedRun.id)).toMatchObject({ status: "paused" });
  const run = await runTask(user, task, { name: "First run" });
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Support reply",
    config_id: run.configs[0].id,
  });
  await callApi(user, "POST", `/prompts/saved/${saved.id}/run`, { question: "Is it late?" });
  await callApi(user, "POST", "/api-keys", { name: "Nightly" });
  const rules = await ruleTask(user);
  await callApi(user, "POST", "/prompts/saved", {
    id: saved.id,
    prompt_title: "Support reply",
    config_id: run.configs[1].id,
    make_live: false,
  });
  const team = await createTeam(stack, { owner: user, editor: applicant });

  await page.goto("/login");
  await logIn(page, user);
  await expect(page).toHaveURL("/tasks");
  const things = { task, crowdedTask, bareTask, pictureTask, run, pausedRun, pairedRun, rules, saved, team };
  return Object.fromEntries(Object.entries(things).map(([name, { id }]) => [name, id]));
}
