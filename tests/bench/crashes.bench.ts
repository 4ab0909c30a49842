import { runOrdeal } from "../support/ordeal.ts";
import { onEach } from "./support/stacks.ts";

const CALLS = 2000;
const ORDEALS = {
  "10 SIGTERMs": {
    crashes: 10,
    seed: 3,
    delayMs: 200,
    end: (stack) => stack.restart({ signal: "SIGTERM" }),
    atMost: 0,
  },
  "10 kills": { crashes: 10, seed: 1, delayMs: 200 },
  "10 kills, at 20 ms a call": { crashes: 10, seed: 1 },
  "10 kills and 20% faults, at 20 ms a call": { crashes: 10, faultShare: 0.2, seed: 2 },
};

/** The long form of the crash tests. It throws if a result is lost or doubled, or the ledger is off. */
export default async function crashes({ databases, report }) {
  const measure = async ({ stack, provider, database }) => {
    for (const [name, { atMost, ...ordeal }] of Object.entries(ORDEALS)) {
      const { repeated, lost } = await runOrdeal({ stack, provider, calls: CALLS, ...ordeal });
      report({
        what: `Calls repeated after ${name} on ${database}`,
        value: (100 * repeated) / CALLS,
        unit: "%",
        atMost,
      });
      report({ what: "  attempts charged as lost", value: lost, unit: "", atMost });
    }
  };
  await onEach(databases, measure, { ASSAY_LEASE_SECONDS: "3", ASSAY_CONCURRENCY: undefined });
}
