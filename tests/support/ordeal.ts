import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { isJudgeCall, verdict } from "./model-calls.ts";
import { createTask, finishedRun, startTask } from "./runs.ts";
import { until } from "./until.ts";

const FAULTS = [
  {
    status: 429,
    error: { message: "Slow down", code: "rate_limit_exceeded" },
    headers: { "retry-after-ms": "100" },
  },
  { status: 500, error: { message: "Oops" } },
  { drop: true },
];

/** kill -9 of the command and of each process that it started, then a new start on the same data. */
export async function crash(stack) {
  const children = execFileSync("pgrep", ["-P", String(stack.pid())], { encoding: "utf8" })
    .trim()
    .split("\n");
  // Stopped first, so that it cannot end the others gently when the first one dies.
  process.kill(stack.pid(), "SIGSTOP");
  for (const child of children) process.kill(Number(child), "SIGKILL");
  await stack.restart({ signal: "SIGKILL" });
}

/** Answers carry their call's number, so a stored result tells which call it came from. */
function scriptProvider(provider, { seed, faultShare, delayMs }) {
  const dice = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 20_000 });
  const answered = new Map();
  provider.script((body, { index }) => {
    const die = dice[index % dice.length];
    if (die < faultShare * 1000) return FAULTS[die % FAULTS.length];
    const call = `${isJudgeCall(body) ? "judge" : "generate"} ${/cell \d+/.exec(JSON.stringify(body.messages))[0]}`;
    answered.set(call, [...(answered.get(call) ?? []), index]);
    return { delayMs, ...(isJudgeCall(body) ? verdict(1, `call ${index}`) : { content: `call ${index}` }) };
  });
  return answered;
}

/** Runs `calls` model calls through crashes at seeded points and a faulty provider, and checks what was stored. */
export async function runOrdeal({
  stack,
  provider,
  calls,
  crashes = 0,
  faultShare = 0,
  seed,
  delayMs = 20,
  end = crash,
}) {
  provider.reset();
  const answered = scriptProvider(provider, { seed, faultShare, delayMs });
  const user = await stack.signUp();
  const rows = Array.from({ length: calls / 2 }, (_, index) => ({ question: `cell ${index}` }));
  const { id } = await startTask(user, await createTask(user, { rows }));

  const points = fc.sample(fc.noBias(fc.integer({ min: 1, max: calls * 0.9 })), { seed, numRuns: crashes });
  for (const point of points.sort((a, b) => a - b)) {
    await until(() => answered.size >= point, `call ${point}`);
    await end(stack);
  }
  const run = await finishedRun(user, id);
  assert.deepEqual([run.status, run.errors, run.finished_calls], ["completed", 0, calls]);

  const stored = await stack.sql(
    `select r.variable_values ->> 'question' as cell, o.output, s.reason
     from run_rows r left join results o on o.row_id = r.id left join scores s on s.result_id = o.id
     where r.run_id = $1 order by r.position`,
    [id],
  );
  // One result for each cell, and from its last call: a call made after a hand-in would be a later one.
  const last = (call) => `call ${answered.get(call).at(-1)}`;
  assert.deepEqual(
    stored,
    rows.map(({ question: cell }) => ({
      cell,
      output: last(`generate ${cell}`),
      reason: last(`judge ${cell}`),
    })),
  );

  const [ledger] = await stack.sql(
    `select count(*) filter (where not estimated) as stored, count(*) filter (where estimated) as lost,
       sum(cost) filter (where not estimated)
         = (select sum(cost) from results where run_id = $1) + (select sum(cost) from scores where run_id = $1) as as_stored,
       sum(cost) = (select spent from runs where id = $1) as as_run,
       sum(cost) = (select sum(cost) from account_spend where user_id = $2) as as_account
     from usage_records where run_id = $1`,
    [id, user.id],
  );
  const repeated = [...answered.values()].flat().length - calls;
  assert.deepEqual(ledger, {
    stored: calls,
    lost: ledger.lost,
    as_stored: true,
    as_run: true,
    as_account: true,
  });
  assert.ok(
    repeated <= ledger.lost,
    `${repeated} calls were repeated, but only ${ledger.lost} are charged as lost.`,
  );
  return { repeated, lost: ledger.lost, faults: provider.requests.length - calls - repeated };
}
