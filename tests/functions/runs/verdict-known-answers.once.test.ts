import { expect, test } from "vitest";
import { lastMessage } from "../../support/model-calls.ts";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const product = hasOutsideData && (await useProduct({ ASSAY_CONCURRENCY: "64" }));

test.runIf(hasOutsideData)(
  "GSM8K's recorded answers give its counts, and SciPy's differences and exact p",
  async () => {
    const systems = ["6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification"];
    const recorded = outsideCsv("gsm8k-model-scores/final_answers.csv");
    product.answer({
      generate(body) {
        const [system, item] = lastMessage(body).split(" ");
        return { content: recorded[item][system] };
      },
    });
    const user = await product.stack.signUp();
    const task = await createTask(user, {
      prompts: systems.map((system) => `${system} {item_id}`),
      rows: recorded.map(({ item_id, gold }) => ({ item_id, gold })),
      evaluators: [{ name: "Correct", type: "exact", expected_column: "gold" }],
    });
    const { id } = await runTask(user, task);
    const { configs, comparisons, winner } = await callApi(user, "GET", `/evaluation-sessions/${id}/summary`);

    expect(configs.map(({ mean, scored, errors }) => [Math.round(mean * scored), scored, errors])).toEqual(
      [286, 515, 458, 742].map((correct) => [correct, 1319, 0]),
    );
    const systemOf = (configId: string) => systems[configs.findIndex((config) => config.id === configId)];
    expect(
      comparisons.map(({ a, b, diff, better, worse, p }) => [
        systemOf(a),
        systemOf(b),
        diff,
        better,
        worse,
        Math.log(p),
      ]),
    ).toEqual(
      outsideCsv("gsm8k-model-scores/paired_reference.csv").map((pair) => [
        pair.a,
        pair.b,
        expect.closeTo(Number(pair.mean_b_minus_a), 5),
        Number(pair.b_higher),
        Number(pair.a_higher),
        expect.closeTo(Math.log(Number(pair.exact_sign_p)), 4),
      ]),
    );
    expect(systemOf(winner)).toBe("175b_verification");
  },
);
