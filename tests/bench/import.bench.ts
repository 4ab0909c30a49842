import { createDataset, importFile, ticketsCsv } from "../support/datasets.ts";
import { rowsOf } from "../support/requests.ts";
import { startStack } from "../support/stack.ts";
import { mediansMs, millisecondsOf } from "./support/timing.ts";

const SIZES = [5000, 50_000];
const PAGE = 20;

async function timeImport(stack, user, rowCount) {
  const id = await createDataset(user);
  const file = ticketsCsv(rowCount);
  const time = await millisecondsOf(async () => {
    const { body } = await importFile(stack, user, id, file);
    if (body.imported !== rowCount) throw new Error(`The import answered ${JSON.stringify(body)}`);
  });
  return { id, rowCount, time };
}

/** The requests that the Dataset tab makes to show one page. */
async function openTab({ db }, id, offset) {
  await rowsOf(db.from("datasets").select("id, name, task_id, columns, row_count").order("created_at"));
  await rowsOf(db.rpc("dataset_page", { p_dataset: id, p_limit: PAGE, p_offset: offset }));
}

function medianOpenings(user, datasets, offsetOf) {
  return mediansMs(
    datasets.map(
      ({ id, rowCount }) =>
        () =>
          openTab(user, id, offsetOf(rowCount)),
    ),
  );
}

export default async function importing({ databases, report }) {
  for (const database of databases) {
    const compare = (what, [small, large], atMost) =>
      report({
        what: `${what}, 50,000 rows against 5,000, on ${database}`,
        value: large / small,
        atMost,
        detail: `${large.toFixed(0)} ms against ${small.toFixed(0)} ms`,
      });
    const stack = await startStack({ database });
    try {
      const user = await stack.signUp();
      // Warms the code up, which would otherwise flatter the ratio.
      await timeImport(stack, user, SIZES[0]);
      const datasets = [];
      for (const rowCount of SIZES) datasets.push(await timeImport(stack, user, rowCount));
      compare(
        "import",
        datasets.map(({ time }) => time),
        12,
      );
      compare("first page", await medianOpenings(user, datasets, () => 0), 1.25);
      compare("last page", await medianOpenings(user, datasets, (rowCount) => rowCount - PAGE), 1.25);
    } finally {
      await stack.stop();
    }
  }
}
