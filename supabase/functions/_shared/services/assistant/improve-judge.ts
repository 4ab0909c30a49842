import { z } from "zod";
import type { RubricProposal } from "../../contract/runs/grading.ts";
import type { Db } from "../../db/client.ts";
import { unwrap } from "../../db/unwrap.ts";
import { withoutFileData } from "../../domain/attachments/source.ts";
import { fillPrompt } from "../../domain/conversations/fill-prompt.ts";
import type { Tables } from "../../domain/database.types.ts";
import { blindOutputSchema } from "../../domain/evaluators/blind-output.ts";
import { evaluatorVariables } from "../../domain/evaluators/evaluator-template.ts";
import { readVerdict } from "../../domain/evaluators/judge-reply.ts";
import { escapeVariables } from "../../domain/prompts/template.ts";
import { agreementChange } from "../../domain/stats/grading/judge-check.ts";
import { LEAST_COVERAGE } from "../../domain/stats/verdict/coverage.ts";
import { truncate } from "../../domain/text.ts";
import { Refusal } from "../../refusal.ts";
import { judgeQuestion, judgeSchema, readJudgeReply } from "../calls/judge.ts";
import { ProviderFailure } from "../calls/single-call.ts";
import { promptsOf, type StoredRun } from "../runs/read-run.ts";
import { ask, type Assistant, BrokenRule, callPatiently } from "./ask.ts";
import { MATERIAL_RULE, section, sections } from "./material.ts";

const FEWEST_HELD_OUT = 5;
const CALLS_AT_ONCE = 10;
const LONGEST = { input: 1500, output: 1500, reason: 500, instructions: 20_000 };

const BRIEFING = `You improve the instructions of a model that judges outputs. You are given its goal, its instructions, the score \
from which an output passes, and outputs that people graded, each with the judge's score and reason.

Your instructions will be tested against people's grades of other outputs, which you will never see. Only a general rule can help.

1. Where people and the judge disagree, work out what people care about that the judge misses, or the reverse.
2. Write instructions that say what earns a pass and what does not. Keep what already works, and every {variable}.
3. End with two to four short examples from the cases, each with the grade that people gave and why.

In "diagnosis", tell the user in two or three sentences what the judge got wrong.

${MATERIAL_RULE}`;

const shape = z.object({ diagnosis: z.string(), instructions: z.string() });
const gradedSchema = blindOutputSchema.extend({
  config_id: z.string(),
  user_passed: z.boolean(),
  judge_passed: z.boolean(),
  score: z.number(),
  reason: z.string().nullable(),
  teaches: z.boolean(),
});
type Graded = z.infer<typeof gradedSchema>;
type StoredJudge = Tables<"run_evaluators">;

function caseSection(graded: Graded): string {
  const input = fillPrompt(graded, graded.values).messages.map(({ role, content }) => `${role}: ${content}`);
  return section(
    "case",
    sections(
      section("input", truncate(withoutFileData(input.join("\n")), LONGEST.input)),
      section("output", truncate(graded.output, LONGEST.output)),
      section("judge", `${graded.score.toFixed(2)}: ${truncate(graded.reason ?? "", LONGEST.reason)}`),
      section("people", graded.user_passed ? "pass" : "fail"),
    ),
  );
}

function propose(assistant: Assistant, judge: StoredJudge, cases: Graded[]): Promise<z.infer<typeof shape>> {
  return ask(assistant, {
    name: "rubric",
    briefing: BRIEFING,
    material: sections(
      section("goal", `${judge.name}: ${judge.goal}`),
      section("instructions", judge.instructions),
      section("passes-from", String(judge.pass_threshold)),
      ...cases.map(caseSection),
    ),
    shape,
    read({ diagnosis, instructions }) {
      // Braces in a quoted example would become variables.
      const escaped = escapeVariables(instructions.trim(), evaluatorVariables(judge));
      if (escaped === "" || escaped.length > LONGEST.instructions)
        throw new BrokenRule(`The instructions must have 1 to ${LONGEST.instructions} characters.`);
      return { diagnosis, instructions: escaped };
    },
    temperature: 0.3,
    answerTokens: 3000,
  });
}

/** Undefined where the judge gave no usable score. */
async function passes(
  assistant: Assistant,
  run: StoredRun,
  judge: StoredJudge,
  graded: Graded,
): Promise<boolean | undefined> {
  const promptId = run.run_configs.find(({ id }) => id === graded.config_id)?.prompt_id;
  const prompt = promptsOf(run).find(({ id }) => id === promptId) ?? { ...graded, tools: [] };
  const reply = await callPatiently(assistant.runtime, {
    spender: { ...assistant.spender, workspaceId: run.workspace_id, taskId: run.task_id },
    deadline: assistant.deadline,
    purpose: "judge",
    provider: judge.provider ?? "",
    model: judge.model ?? "",
    question: judgeQuestion(judgeSchema.parse(judge), { ...graded, prompt, earlierProblem: null }),
  }).catch((error: unknown) => {
    if (!(error instanceof ProviderFailure)) throw error;
  });
  const verdict = reply && readJudgeReply(reply, readVerdict);
  return verdict?.ok ? verdict.score >= judge.pass_threshold : undefined;
}

/** Proposes instructions from one half of the graded rows, and has the judge try them on the other. */
export async function improveJudge(
  db: Db,
  assistant: Assistant,
  run: StoredRun,
  judge: StoredJudge,
): Promise<RubricProposal> {
  if (judge.type !== "judge") throw new Refusal(400, "Only a judge that gives a score can be improved.");
  const p_run_evaluator = judge.id;
  const graded = gradedSchema.array().parse(unwrap(await db.rpc("grades_for_rubric", { p_run_evaluator })));
  const [cases, heldOut] = [
    graded.filter(({ teaches }) => teaches),
    graded.filter(({ teaches }) => !teaches),
  ];
  if (heldOut.length < FEWEST_HELD_OUT || cases.every((one) => one.user_passed === one.judge_passed))
    throw new Refusal(
      400,
      `Grade more outputs first. About half are kept back to test the new rubric, which takes ${FEWEST_HELD_OUT} (there are ${heldOut.length}), and the rest must hold a disagreement to learn from.`,
    );

  const { diagnosis, instructions } = await propose(assistant, judge, cases);
  const cells = [];
  for (let from = 0; from < heldOut.length; from += CALLS_AT_ONCE) {
    const tried = heldOut.slice(from, from + CALLS_AT_ONCE).map(async (one) => {
      const judge_passed = await passes(assistant, run, { ...judge, instructions }, one);
      return judge_passed === undefined
        ? []
        : [{ ...one, judge_passed, earlier_passed: one.judge_passed, count: 1 }];
    });
    cells.push(...(await Promise.all(tried)).flat());
  }
  if (cells.length < LEAST_COVERAGE * heldOut.length)
    throw new Refusal(
      502,
      `With the new rubric, the judge gave a usable score for only ${cells.length} of ${heldOut.length} outputs.`,
    );
  unwrap(await db.rpc("mark_grades_taught", { p_run_evaluator }));
  return {
    ...agreementChange(cells),
    instructions,
    note: diagnosis,
    learned_from: cases.length,
    held_out: cells.length,
    simulated: assistant.model.simulated || run.simulated,
  };
}
