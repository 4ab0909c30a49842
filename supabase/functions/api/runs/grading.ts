import { z } from "zod";
import {
  gradeSchema,
  kpiNameSchema,
  outputToGradeSchema,
  rubricProposalSchema,
} from "../../_shared/contract/runs/grading.ts";
import type { Db } from "../../_shared/db/client.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { fillPrompt } from "../../_shared/domain/conversations/fill-prompt.ts";
import { withoutParts } from "../../_shared/domain/conversations/sent-message.ts";
import { laterMessages } from "../../_shared/domain/conversations/steps.ts";
import type { Tables } from "../../_shared/domain/database.types.ts";
import { blindOutputSchema, blindPairSchema } from "../../_shared/domain/evaluators/blind-output.ts";
import { asksModel, isPairwise } from "../../_shared/domain/evaluators/evaluator.ts";
import { commonPrompt } from "../../_shared/domain/evaluators/pairwise-prompt.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { improveJudge } from "../../_shared/services/assistant/improve-judge.ts";
import { activeEvaluators, readStoredRun, type StoredRun } from "../../_shared/services/runs/read-run.ts";
import { assistantOf } from "../assistant/for-caller.ts";
import type { Api } from "../caller.ts";

type Judge = Tables<"run_evaluators">;

const tags = ["Grading"];
const queueQuery = z.object({
  evaluator: kpiNameSchema.optional().describe("May be left out when the session has one judge"),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

function judgeNamed(run: StoredRun, wanted: string | undefined): Judge {
  const judges = activeEvaluators(run).filter(({ type }) => asksModel(type));
  const [judge, other] = judges.filter(({ name }) => name === (wanted ?? name));
  if (judge && !other) return judge;
  const names = judges.map(({ name }) => `"${name}"`).join(", ");
  throw new Refusal(
    400,
    names ? `"evaluator" must name one of the session's judges: ${names}.` : "The session has no judge.",
  );
}

async function queueOf(
  db: Db,
  judge: Judge,
  p_limit: number,
): Promise<Array<z.infer<typeof outputToGradeSchema>>> {
  const wanted = { p_run_evaluator: judge.id, p_limit };
  if (isPairwise(judge))
    return blindPairSchema
      .array()
      .parse(unwrap(await db.rpc("pairs_to_grade", wanted)))
      .map(({ first, second }) => ({
        result_id: first.id,
        input: fillPrompt(commonPrompt(first, second), first.values).messages.map(withoutParts),
        output: first.output,
        second_id: second.id,
        second_output: second.output,
      }));
  const outputs = unwrap(await db.rpc("outputs_to_grade", { ...wanted, p_except: [] }));
  return blindOutputSchema
    .array()
    .parse(outputs)
    .map((blind) => {
      const filled = fillPrompt(blind, blind.values);
      const input = [...filled.messages, ...laterMessages(filled, blind.steps)].map(withoutParts);
      return { result_id: blind.id, input, output: blind.output };
    });
}

async function storeGrade(
  db: Db,
  judge: Judge,
  { result_id, pass, second_id, winner }: z.infer<typeof gradeSchema>,
): Promise<void> {
  const p_run_evaluator = judge.id;
  if (!isPairwise(judge)) {
    if (pass === undefined)
      throw new Refusal(400, 'A grade needs "pass": true, false, or null to take it back.');
    unwrap(await db.rpc("set_grade", { p_run_evaluator, p_result: result_id, p_passed: pass ?? undefined }));
  } else if (second_id && winner !== undefined) {
    unwrap(
      await db.rpc("set_pair_grade", {
        p_run_evaluator,
        p_first: result_id,
        p_second: second_id,
        p_winner: winner ?? undefined,
      }),
    );
  } else throw new Refusal(400, `"${judge.name}" compares pairs, so a grade needs "second_id" and "winner".`);
}

export function addGradingRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/grading-queue",
      tags,
      summary: "List the outputs that you have not graded, in their random order",
      request: { params: idParams, query: queueQuery },
      responses: { 200: json(z.array(outputToGradeSchema)) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { evaluator, limit } = context.req.valid("query");
      const run = await readStoredRun(db, context.req.valid("param").id);
      return context.json(await queueOf(db, judgeNamed(run, evaluator), limit), 200);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/{id}/grades",
      tags,
      summary: "Grade an output or a pair",
      request: { params: idParams, body: body(gradeSchema) },
      responses: { 200: json(gradeSchema) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const grade = context.req.valid("json");
      const run = await readStoredRun(db, context.req.valid("param").id);
      await storeGrade(db, judgeNamed(run, grade.evaluator), grade);
      return context.json(grade, 200);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/{id}/improve-judge",
      tags,
      summary: "Propose a judge's instructions from the disagreements, and test them on other grades",
      request: { params: idParams, body: body(z.object({ evaluator: kpiNameSchema })) },
      responses: { 200: json(rubricProposalSchema) },
    }),
    async (context) => {
      const { caller } = context.var;
      const run = await readStoredRun(caller.db, context.req.valid("param").id);
      const assistant = await assistantOf(runtime, caller);
      const judge = judgeNamed(run, context.req.valid("json").evaluator);
      return context.json(
        rubricProposalSchema.parse(await improveJudge(caller.db, assistant, run, judge)),
        200,
      );
    },
  );
}
