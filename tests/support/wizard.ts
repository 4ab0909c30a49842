import { answering, helperOf } from "./assistant.ts";
import { isJudgeCall, verdict } from "./model-calls.ts";
import { callApi } from "./requests.ts";
import { until } from "./until.ts";

const field = { description: "", type: "string", choices: [], list: false, nullable: true, fields: [] };
const judged = ["Faithful", "Concise"].map((name) => ({ name, goal: `It is ${name}.`, instructions: "" }));

/** What a capable model would say. It goes by the prompt's words; other calls get the provider's default. */
export function wizardReply(body) {
  if (isJudgeCall(body)) return verdict(1);
  const material = body.messages.at(-1).content;
  const evidence = "Answer with the label only";
  const replies = {
    task_name: { name: "Named by the model" },
    first_prompt: material.includes("I need a prompt")
      ? { ready: false, system: "Reply warmly.", user: "Review of {product}: {review}" }
      : { ready: true, system: "", user: "" },
    response_schema: { structured: material.includes("as JSON"), fields: [{ ...field, name: "vendor" }] },
    goals: { judged, checks: [{ evidence, type: "exact", value: "", name: "Right label" }] },
  };
  const reply = replies[helperOf(body)];
  return reply && answering(reply);
}

export function stoppedWizard(user, id) {
  return until(async () => {
    const wizard = await callApi(user, "GET", `/wizards/${id}`);
    return wizard.status !== "running" && wizard;
  }, "the wizard to stop");
}

export async function runWizard(user, prompt) {
  return stoppedWizard(user, (await callApi(user, "POST", "/wizards", { prompt })).id);
}
