import { seededRandom } from "../../supabase/functions/_shared/domain/random.ts";
import { answering } from "./assistant.ts";
import { callApi } from "./requests.ts";
import { createTask } from "./runs.ts";
import { until } from "./until.ts";

/** A ticket that holds one of these words belongs to that queue, and any other to "general". */
const RULES = { refund: "billing", parcel: "delivery", password: "account", crash: "bugs", quote: "sales" };
const WORDS = [...Object.keys(RULES), "hello"];

export const RULE_PROMPT = "Sort this ticket.\n\nTicket: {ticket}";
export const RULE_CHECK = { name: "Right", type: "exact", expected_column: "label" };

export function ruleRows(count: number, seed = "rows") {
  const words = seededRandom(seed).shuffle(
    Array.from({ length: count }, (_, index) => WORDS[index % WORDS.length]),
  );
  return words.map((word, index) => ({
    ticket: `t${index}x about ${word}`,
    label: RULES[word] ?? "general",
  }));
}

/** The model knows only the rules that its prompt states. */
export function obey(text: string): string {
  const word = /about (\w+)$/.exec(text)?.[1];
  return new RegExp(`Rule: ${word} goes to (\\w+)`).exec(text)?.[1] ?? "general";
}

/** The proposer learns one rule, from the first failure that it is shown. */
export function nextRule(material: string): string {
  const [, word, label] = /about (\w+)/
    .exec(material.split("<case>")[1])
    .concat(/label: (\w+)/.exec(material)[1]);
  const known = /<prompt>[^]*<\/prompt>/.exec(material)[0].match(/Rule: .*/g) ?? [];
  return [...known, `Rule: ${word} goes to ${label}`].join("\n");
}

export function isProposerCall(body): boolean {
  return Boolean(body.response_format?.json_schema?.schema.properties.messages);
}

export function proposing(...messages) {
  return answering({ reason: "A rule was missing.", messages });
}

export function ruleWorld(body) {
  const text = body.messages.map(({ content }) => content).join("\n");
  if (!isProposerCall(body)) return { content: obey(text) };
  return proposing(
    { role: "system", content: nextRule(body.messages[1].content) },
    { role: "user", content: RULE_PROMPT },
  );
}

export function ruleTask(user) {
  return createTask(user, {
    name: "Rules",
    prompts: [RULE_PROMPT],
    rows: ruleRows(24),
    evaluators: [RULE_CHECK],
  });
}

/** It is stopped in the database, since a request to cancel it could come after its end. */
export async function cancelledOptimization(user, stack, task?): Promise<string> {
  const { id: taskId, variants } = task ?? (await ruleTask(user));
  const { id } = await callApi(user, "POST", `/tasks/${taskId}/optimizations`, {
    variant_id: variants[0].id,
    max_calls: 100,
  });
  await stack.sql("update optimizations set status = 'cancelled', lease = null where id = $1", [id]);
  await until(
    async () =>
      (
        await stack.sql(
          "select from runs r join optimizations o on r.id in (o.run_id, o.test_run_id) where o.id = $1 and r.status = 'in_progress'",
          [id],
        )
      ).length === 0,
    "its trial to end",
  );
  return id;
}
