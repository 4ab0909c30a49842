import { expect, test } from "vitest";
import { planRename, renameProblem } from "../../supabase/functions/_shared/domain/renaming/plan-rename.ts";

function reachOf({ prompt = "{order}", columns = ["order"], evaluators = [], variables = [] }) {
  const datasets = [{ id: "d", name: "Orders", task_id: "t", columns }];
  const task = {
    id: "t",
    name: "Triage",
    variables,
    datasets,
    variants: [
      { id: "v", position: 0, revision: 1, messages: [{ role: "user", content: prompt }], tools: [] },
    ],
    evaluators: evaluators.map((fields) => ({
      type: "judge",
      goal: "",
      instructions: "",
      options: {},
      expected_column: null,
      ...fields,
    })),
  };
  return { tasks: [task], datasets };
}

function contentsAfter(setup, from, to) {
  const reach = reachOf(setup);
  expect(renameProblem(reach, { from, to })).toBeUndefined();
  return planRename(reach, { from, to }).variants.flatMap(({ messages }) =>
    messages.map(({ content }) => content),
  );
}

test("only the variable's name changes, in every way that it can be written", () => {
  const prompt =
    'order {order} { order } {{order}} \\{order} {orders} {order.items[0]} {order.id} {"order": 1}';
  expect(contentsAfter({ prompt, columns: ["order", "orders", "order.id"] }, "order", "sale")).toEqual([
    'order {sale} { sale } {{sale}} \\{order} {orders} {sale.items[0]} {order.id} {"order": 1}',
  ]);
});

test("a column is found however its accents are stored", () => {
  const [composed, decomposed] = ["caf\u00e9", "cafe\u0301"];
  const setup = { prompt: `{${decomposed}.name} {${composed}}`, columns: [decomposed] };
  expect(contentsAfter(setup, decomposed, "shop")).toEqual(["{shop.name} {shop}"]);
  expect(planRename(reachOf(setup), { from: composed, to: "shop" }).datasets).toEqual([
    { id: "d", from: decomposed },
  ]);
});

test("a prompt that was sent the input column unasked goes on being sent it", () => {
  expect(contentsAfter({ prompt: "Be kind.", columns: ["input"] }, "input", "ticket")).toEqual([
    "Be kind.",
    "{ticket}",
  ]);
  expect(contentsAfter({ prompt: "", columns: ["input"] }, "input", "ticket")).toEqual([]);
});

test("rubrics, the text of a check and the expected column follow, but a check's note does not", () => {
  const evaluators = [
    { goal: "Names {order.city}", instructions: "See {order}" },
    { type: "contains", goal: "About {order}", options: { text: "{order.city}", negate: true } },
    { type: "exact", expected_column: "order" },
    { type: "regex", options: { pattern: "{order}" } },
  ];
  expect(
    planRename(reachOf({ prompt: "{x}", evaluators }), { from: "order", to: "sale" }).evaluators,
  ).toMatchObject([
    { goal: "Names {sale.city}", instructions: "See {sale}" },
    { goal: "About {order}", options: { text: "{sale.city}" } },
    { expected_column: "sale" },
  ]);
});

test.each([
  [{}, "order", /its name already/],
  [{ columns: ["order", "sale"] }, "sale", /"Orders" already has a column "sale"/],
  [{ prompt: "{order} {sale}" }, "sale", /already uses "sale"/],
  [{ evaluators: [{ expected_column: "label" }] }, "label", /already uses "label"/],
  [{ variables: [{ name: "order" }, { name: "sale" }] }, "sale", /already uses "sale"/],
  [{}, "Price ($)", /letters, digits/],
  [{ prompt: "{order} {user.name}", columns: ["order", "user"] }, "user.name", /mistaken for a path/],
  [{ prompt: "{order.id}", columns: ["order", "sale.id"] }, "sale", /mistaken for a path/],
])("%j cannot take the name %s", (setup, to, problem) => {
  expect(renameProblem(reachOf(setup), { from: "order", to })).toMatch(problem);
});

test("a column that is no variable can have any name", () => {
  const reach = reachOf({ prompt: "{x}", evaluators: [{ type: "exact", expected_column: "order" }] });
  expect(renameProblem(reach, { from: "order", to: "Price ($)" })).toBeUndefined();
});
