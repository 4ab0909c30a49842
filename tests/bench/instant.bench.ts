import { onEach } from "./support/stacks.ts";
import { timeRun } from "./support/time-run.ts";
import { answerAtOnce, CHECK, orderTask } from "./support/written-run.ts";

const RESULTS = 20_000;

/** With a provider that answers at once, Assay's own work is all that a run waits for. Compare it across commits. */
export default async function instant({ databases, report }) {
  await onEach(databases, async ({ stack, provider, database }) => {
    answerAtOnce(provider);
    const user = await stack.signUp();
    const { seconds } = await timeRun(user, await orderTask(user, RESULTS / 4, { evaluators: [CHECK] }));
    report({
      what: `A run of ${RESULTS} results on ${database}`,
      value: RESULTS / seconds,
      unit: " a second",
    });
  });
}
