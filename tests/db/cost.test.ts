import { calcPrice } from "@pydantic/genai-prices";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { startStack } from "../support/stack.ts";

const stack = await startStack();
afterAll(() => stack.stop());
const prices = await stack.sql("select * from model_prices where effective_from = '1970-01-01'");
const PRICE_LIST_DATE = "2026-10-15T12:00:00Z";

/** Costs as text, so that no digit is lost on the way. */
function costsOf(calls, at = PRICE_LIST_DATE) {
  return stack.sql(
    `select private.call_cost(private.price_of(provider, model, $2::timestamptz), input, cached, written, output)::text as cost,
       private.worst_case_cost(provider, model, input, output)
         >= private.call_cost(private.price_of(provider, model, now()), input, cached, written, output) as bounded
     from jsonb_to_recordset($1::text::jsonb) as c(provider text, model text, input int, cached int, written int, output int)`,
    [JSON.stringify(calls.map((call) => ({ cached: 0, written: 0, ...call }))), at],
  );
}

const scaled = (number, digits) => BigInt(Math.round(number * 10 ** digits));

/** The same sum in integers of 1e-10 dollars. */
function exactCost({ price, input, cached, written, output }) {
  const long = input > (price.long_context_above ?? Infinity);
  const inputCost =
    BigInt(input - cached - written) * scaled(price.input, 3) +
    BigInt(cached) * scaled(price.cached_input ?? price.input, 3) +
    BigInt(written) * scaled(price.cache_write ?? price.input, 3);
  const outputCost = BigInt(output) * scaled(price.output, 3);
  const total =
    inputCost * scaled(long ? price.long_input_factor : 1, 1) +
    outputCost * scaled(long ? price.long_output_factor : 1, 1);
  return `${total / 10n ** 10n}.${String(total % 10n ** 10n).padStart(10, "0")}`.replace(/\.?0*$/, "");
}

test("every cost is exact to the last digit, and never more than its reservation", async () => {
  const tokens = fc.nat(200_000);
  const calls = fc
    .sample(fc.tuple(fc.constantFrom(...prices), tokens, tokens, tokens, tokens), { seed: 20, numRuns: 500 })
    .map(([price, plain, cached, written, output]) => ({
      ...price,
      price,
      input: plain + cached + written,
      cached,
      written,
      output,
    }));
  expect(await costsOf(calls)).toEqual(calls.map((call) => ({ cost: exactCost(call), bounded: true })));
});

test("a price applies from its date, and an unknown price is not zero", async () => {
  const call = { provider: "google", model: "gemini-3.8-flash", input: 1_000_000, output: 0 };
  expect(await costsOf([call], "2026-12-31T23:59:59Z")).toMatchObject([{ cost: "0.75" }]);
  expect(await costsOf([call], "2027-01-01T00:00:00Z")).toMatchObject([{ cost: "1.5" }]);
  expect(await costsOf([{ ...call, model: "gemini-9" }])).toMatchObject([{ cost: null }]);
});

test.each([
  "gpt-6-luna",
  "gpt-4.1-mini",
  "gpt-4.1",
  "gpt-4.1-nano",
  "gpt-4o",
  "gpt-4o-mini",
  "gpt-5",
  "gpt-5-mini",
  "gpt-5.4-mini",
])("the price of %s agrees with genai-prices", async (model) => {
  const usage = { input_tokens: 10_000, cache_read_tokens: 4000, output_tokens: 700 };
  const theirs = calcPrice(usage, model, { providerId: "openai", timestamp: new Date(PRICE_LIST_DATE) });
  const [ours] = await costsOf([{ provider: "openai", model, input: 10_000, cached: 4000, output: 700 }]);
  expect(Number(ours.cost)).toBeCloseTo(theirs.total_price, 10);
});
