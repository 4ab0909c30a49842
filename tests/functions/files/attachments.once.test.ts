import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentLines, agentReply, agentTask, linesOf } from "../../support/agent.ts";
import { dataUrl, declare, filePartsOf, png, refOf } from "../../support/attachments.ts";
import { runAssay } from "../../support/command.ts";
import { RIGHT, useEvaluationFiles } from "../../support/evaluation-files.ts";
import { createTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, generations } = await useProduct();
const { user, settings, folderOf, evaluate } = await useEvaluationFiles(stack);

test("a path is sent to a prompt as its picture, and to own code as its path", async () => {
  const file = {
    dataset: [{ photo: "grey one.png", label: String(png().length) }],
    variables: { photo: "image" },
    prompts: [{ text: "{photo}" }],
    targets: [{ function: "app.mjs:size" }],
    evaluators: [RIGHT],
  };
  const folder = folderOf({
    "assay.yaml": file,
    "app.mjs":
      'import { statSync } from "node:fs"; export const size = ({ photo }) => String(statSync(photo).size);',
  });
  expect(await evaluate(folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Sample 1, photo: .*grey one\.png/),
  });
  writeFileSync(join(folder, "grey one.png"), png());
  const { results } = await evaluate(folder);
  expect(results.map(({ score }) => score)).toEqual([0, 1]);
  expect(generations().flatMap(filePartsOf)).toMatchObject([{ image_url: { url: dataUrl(png()) } }]);
});

test("a pulled task runs with its files, its turns and its tools' results", async () => {
  answer({ generate: agentReply });
  const fields = agentTask(1);
  fields.prompts[0].messages = [{ role: "user", content: "{photo}" }, ...fields.prompts[0].messages];
  fields.rows[0].photo = await refOf(user, "grey.png", png());
  const task = await declare(user, await createTask(user, fields), { photo: "image" });
  const folder = folderOf();
  expect(await runAssay(["pull", task.id, "--out", folder], { env: settings })).toMatchObject({ code: 0 });
  expect(readFileSync(join(folder, "files/grey.png"))).toEqual(png());

  const { results } = await evaluate(folder);
  expect(results[0].score).toBe(1);
  expect(linesOf(results[0].steps)).toEqual(agentLines(0).slice(1));
  expect(generations().map((body) => filePartsOf(body).length)).toEqual([1, 1, 1, 1]);
});
