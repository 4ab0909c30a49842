import { readdirSync, readFileSync } from "node:fs";
import { setRole } from "../../support/admin.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { expect, logIn } from "../support/fixtures.ts";

const SOURCE = new URL("../../../web/src/", import.meta.url);

/** Each source file of the web app, as its path and its text. */
export function sourceFiles(): Array<[string, string]> {
  return readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => [path, readFileSync(new URL(path, SOURCE), "utf8")]);
}

export function button(scope, name) {
  return scope.getByRole("button", { name, exact: true }).first();
}

/** A signed-in admin with a finished run, a saved prompt that has been called, and a token. */
export async function enterWorld(page, stack, morePrompts = []) {
  const user = await stack.signUp();
  await setRole(stack, user, "admin");
  const task = await createTask(user, {
    prompts: ["Kindly: {question}", ...morePrompts],
    rows: ["lamp", "desk", "sofa", "rug"].map((thing, index) => ({
      question: `Where is my ${thing}?`,
      label: index % 2 ? "order" : "refund",
    })),
    evaluators: [
      { name: "Quality", goal: "Is the answer helpful?" },
      { name: "Label", type: "exact", expected_column: "label" },
    ],
  });
  const run = await runTask(user, { ...task, variants: task.variants.slice(0, 2) }, { name: "First run" });
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Support reply",
    config_id: run.configs[0].id,
  });
  await callApi(user, "POST", `/prompts/saved/${saved.id}/run`, { question: "Is it late?" });
  await callApi(user, "POST", "/api-keys", { name: "Nightly" });
  await page.goto("/login");
  await logIn(page, user);
  await expect(page).toHaveURL("/tasks");
  return { user, task, run, saved };
}
