import { readFileSync } from "node:fs";
import { calcPrice } from "@pydantic/genai-prices";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { undated } from "../../supabase/functions/_shared/domain/models/model.ts";
import { priceOn } from "../../supabase/functions/_shared/domain/models/price.ts";
import { useProduct } from "../support/use-product.ts";

const { stack } = await useProduct();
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

test.each([PRICE_LIST_DATE, "2026-12-31T23:59:59Z", "2027-01-01T00:00:00Z", "2027-01-01T00:30:00+01:00"])(
  "at %s, the admin's catalogue shows the price that the ledger charges",
  async (at) => {
    const models = await stack.sql(
      `select jsonb_agg(to_jsonb(p)) as dated, to_jsonb(private.price_of(provider, model, $1::timestamptz)) as charged
       from model_prices p group by provider, model having count(*) > 1`,
      [at],
    );
    expect(models.length).toBeGreaterThan(0);
    for (const { dated, charged } of models) expect(priceOn(dated, new Date(at))).toEqual(charged);
  },
);

async function inputPrice(provider, model) {
  const [{ cost }] = await costsOf([{ provider, model, input: 1000, output: 0 }]);
  return cost && Math.round(cost * 1e7) / 1e4;
}

test.each([PRICE_LIST_DATE, "2027-02-01T12:00:00Z"])(
  "on %s, the catalogue and the price list charge what genai-prices does, for short and long inputs",
  async (at) => {
    const models = await stack.sql(
      "select provider, model from listed_prices union select provider, id from models",
    );
    const calls = models.flatMap((model) =>
      [10_000, 400_000].flatMap((input) => {
        const usage = {
          input_tokens: input,
          cache_read_tokens: 4000,
          cache_write_tokens: 1000,
          output_tokens: 700,
        };
        const theirs = calcPrice(usage, model.model, { providerId: model.provider, timestamp: new Date(at) });
        const call = { ...model, input, cached: 4000, written: 1000, output: 700 };
        return theirs ? { ...call, theirs: theirs.total_price } : [];
      }),
    );
    const ours = await costsOf(calls, at);
    expect(calls.length).toBeGreaterThan(1000);
    expect(calls.filter(({ theirs }, index) => !(Math.abs(ours[index].cost - theirs) < 1e-9))).toEqual([]);
  },
);

test.each([
  ["openai", "gpt-5.5", 5],
  ["openai", "gpt-6.2-sol-2026-11-04", 2],
  // A snapshot with a price of its own.
  ["openai", "gpt-4o-2024-05-13", 5],
  ["anthropic", "claude-haiku-4-5-20251001", 1],
  ["anthropic", "claude-sonnet-4.5", 3],
  ["google", "gemini-2.5-flash-lite-preview-09-2025", 0.1],
  ["openrouter", "anthropic/claude-haiku-4.5", 1],
  ["azure", "gpt-6.2-sol", 2],
  ["azure", "GPT-5.5", 5],
  ["azure", "support", null],
  ["google", "gemini-3.8-flash-ultra", null],
  ["openrouter", "meta-llama/llama-3.3-70b-instruct:free", null],
  ["openai", "gpt-oss-20b", null],
  ["ollama", "gpt-4o", null],
  ["ollama", "meta-llama/llama-4-scout", null],
])("at %s, a million input tokens of %s cost %s", async (provider, model, dollars) => {
  expect(await inputPrice(provider, model)).toBe(dollars);
  expect(await stack.sql("select private.undated($1) as name", [model])).toEqual([{ name: undated(model) }]);
});

test("an admin's price wins over the list's, for the model's snapshots too", async () => {
  await stack.sql("insert into models (provider, id, name) values ('openai', 'gpt-5.4', 'Agreed rate')");
  onTestFinished(() => stack.sql("delete from models where id = 'gpt-5.4'"));
  expect(await inputPrice("openai", "gpt-5.4")).toBeNull();
  await stack.sql(
    "insert into model_prices (provider, model, input, output) values ('openai', 'gpt-5.4', 0.7, 1)",
  );
  expect(await inputPrice("openai", "gpt-5.4-2026-03-05")).toBe(0.7);
});

test("gpt-6.2-sol's cache prices are corrected, unless an admin has edited its price", async () => {
  const migration = readFileSync(
    new URL("../../supabase/migrations/20261227000500_prices.sql", import.meta.url),
    "utf8",
  );
  const [correction] = /^update [^;]+/m.exec(migration);
  async function corrected(input) {
    const where = "where model = 'gpt-6.2-sol'";
    await stack.sql(
      `update model_prices set input = ${input}, cached_input = null, cache_write = null ${where}`,
    );
    await stack.sql(correction);
    return stack.sql(`select cached_input::float, cache_write::float from model_prices ${where}`);
  }
  expect(await corrected(1.8)).toEqual([{ cached_input: null, cache_write: null }]);
  expect(await corrected(2)).toEqual([{ cached_input: 0.1, cache_write: 2.5 }]);
});
