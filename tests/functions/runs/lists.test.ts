import { expect, test } from "vitest";
import { callApi } from "../../support/requests.ts";
import { createTask, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack } = await useProduct();

test("pages of results and samples cross runs with no gap, newest run first", async () => {
  const user = await stack.signUp();
  const evaluators = [{ name: "JSON", type: "json" }];
  const task = await createTask(user, {
    prompts: ["A {question}", "B {question}"],
    rows: numberedRows(4),
    evaluators,
  });
  const older = await runTask(user, task);
  const unstarted = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const newer = await runTask(user, task, { config: { repeats: 2 } });
  async function inPages(path, total) {
    const items = [];
    for (let offset = 0; offset <= total; offset += 5) {
      const { body, headers } = await user.api("GET", `${path}?limit=5&offset=${offset}`);
      expect(headers.get("X-Total-Count")).toBe(String(total));
      items.push(...body);
    }
    return items;
  }

  expect((await inPages("/evaluation-results", 24)).map(({ id }) => id)).toEqual(
    [...newer.results, ...older.results].map(({ id }) => id),
  );
  expect(
    (await inPages("/evaluation-samples", 12)).map(({ session_id, position }) => [session_id, position]),
  ).toEqual([newer, unstarted, older].flatMap(({ id }) => [0, 1, 2, 3].map((position) => [id, position])));
});
