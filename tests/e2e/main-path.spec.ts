import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { signUpAndWriteTwoPrompts, TICKETS } from "./support/first-visit.ts";
import { expect, test } from "./support/fixtures.ts";

test.use({ contextOptions: { reducedMotion: "no-preference" } });

test("a newcomer signs up and sees two prompts scored side by side", async ({
  page,
  playground,
  provider,
}) => {
  // A million tokens in and out cost $0.10 and $0.50 on gpt-6-luna, and $0.75 and $4.50 on gpt-5.4-mini.
  provider.script((body) => {
    const text = body.messages.at(-1).content;
    if (!isJudgeCall(body))
      return { content: `Reply to [${text}]`, usage: { prompt: 2000, completion: 400 } };
    const usage = { prompt: 500, completion: 100 };
    if (text.includes("Answer in full")) return { ...verdict(0.9, "Complete and kind."), usage };
    return { ...verdict(text.includes("lamp") ? 0.2 : 0.65, "Too short to <b>help</b>."), usage };
  });

  await signUpAndWriteTwoPrompts(playground);
  await playground.choose(playground.variant("B").getByLabel("Model"), "gpt-5.4-mini");
  await playground.runAll();
  await playground.expectStatus("Completed");

  const bodies = provider.requests.map(({ body }) => body);
  const generations = bodies.filter((body) => !isJudgeCall(body));
  const judgements = bodies.filter(isJudgeCall);
  expect(provider.requests.map(({ status }) => status)).toEqual(Array(12).fill(200));
  for (const ticket of TICKETS) {
    for (const [model, content] of [
      ["gpt-6-luna", `Answer briefly: ${ticket}`],
      ["gpt-5.4-mini", `Answer in full: ${ticket}`],
    ]) {
      expect(generations.filter(({ messages }) => messages[0].content === content)).toMatchObject([
        {
          model,
          messages: [{ role: "user", content }],
          temperature: 0.7,
          max_completion_tokens: 512,
          reasoning_effort: "none",
        },
      ]);
      expect(
        judgements.filter(({ messages }) => messages.at(-1).content.includes(`Reply to [${content}]`)),
      ).toHaveLength(1);
    }
  }

  const brief = playground.result(2, "A");
  await expect(brief).toContainText(`Reply to [Answer briefly: 3 < 5 & "it's" <ok>]`);
  await expect(brief).toContainText("65.0%Too short to <b>help</b>.");
  await expect(brief.getByTitle("Cost")).toHaveText("$0.0004");
  await expect(brief.getByTitle("Latency")).toHaveText(/^\d+ ms$/);
  await expect(playground.result(1, "A")).toContainText("20.0%");
  await expect(playground.result(2, "B")).toContainText("90.0%Complete and kind.");
  await expect(playground.result(2, "B").getByTitle("Cost")).toHaveText("$0.0033");

  await expect(playground.averages("A")).toContainText("50.0%3 of 3 scored");
  await expect(playground.averages("A")).toContainText("Avg cost $0.0004");
  await expect(playground.averages("A")).toContainText("Judge total $0.0003");
  await expect(playground.averages("B")).toContainText("90.0%3 of 3 scored");
  await expect(page.getByText("$0.0117 spent")).toBeVisible();
  await expect(page.getByText("Simulated")).toHaveCount(0);

  await brief.getByRole("button", { name: "Score Details" }).click();
  const details = page.getByRole("dialog", { name: "Score Details" });
  await expect(details.getByRole("region", { name: "Output" })).toContainText("2,000 input tokens");
  await expect(details.getByRole("region", { name: "Default KPI" })).toContainText(
    "Too short to <b>help</b>.",
  );
  await expect(details.getByRole("region", { name: "Default KPI" }).getByTitle("Cost")).toHaveText("$0.0001");
});
