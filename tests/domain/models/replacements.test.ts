import { suggestReplacements } from "@domain/models/replacements.ts";
import { expect, it } from "vitest";

function model(id: string, input: number | null, rest = {}) {
  const price = input === null ? null : { input, output: 0 };
  return { id, provider: "openai", price, shutdown_date: null, successor: null, simulated: false, ...rest };
}

const retiring = model("old", 1, { shutdown_date: "2031-01-01", successor: "heir" });
const suggested = (models) => suggestReplacements(retiring, [retiring, ...models]).map(({ id }) => id);

it("suggests the successor, then the cheapest lasting models, seven in all", () => {
  const priced = [8, 7, 6, 5, 4, 3, 2].map((price) => model(`at ${price}`, price));
  const unfit = [
    model("unpriced", null),
    model("sandbox", 0, { simulated: true }),
    model("also retiring", 0, { shutdown_date: "2032-01-01" }),
  ];
  expect(suggested([...unfit, ...priced, model("heir", 50)])).toEqual([
    "heir",
    "at 2",
    "at 3",
    "at 4",
    "at 5",
    "at 6",
    "at 7",
  ]);
});

it("passes over a provider's other priced models while the catalogue has any", () => {
  const listed = model("listed", 0.1);
  expect(suggested([listed, model("kept", 0.5, { catalogued: true })])).toEqual(["kept"]);
  expect(suggested([listed, model("local", null)])).toEqual(["listed"]);
});

it("falls back on models without a price", () => {
  expect(suggested([model("local", null)])).toEqual(["local"]);
});

it("suggests only cheaper models for one that is staying, and simulated ones for a simulated one", () => {
  const sandbox = (id, price) => model(id, price, { simulated: true });
  const models = [
    model("dear", 9),
    model("same", 5),
    model("cheap", 1),
    model("local", null),
    sandbox("small", 1),
  ];
  const idsFor = (current) => suggestReplacements(current, models).map(({ id }) => id);
  expect(idsFor(model("current", 5))).toEqual(["cheap"]);
  expect(idsFor(model("cheapest", 0.5))).toEqual([]);
  expect(idsFor(sandbox("large", 5))).toEqual(["small"]);
});
