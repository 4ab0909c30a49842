import { useEffect, useSyncExternalStore } from "react";
import { z } from "zod";
import { useSession } from "../../accounts/sign-in/session.ts";
import { supabase } from "../../client.ts";
import { queryClient } from "../../query-client.ts";
import { isTransient, RequestError, unwrap } from "../../request-error.ts";
import { createStore } from "../../store.ts";
import { readStored, writeStored } from "../../stored.ts";
import { gradeKeys } from "./keys.ts";
import { runKeys } from "../keys.ts";

export const RETRY_MS = 2000;

const gradeSchema = z.object({
  runId: z.string(),
  judgeId: z.string(),
  resultId: z.string(),
  /** Absent to take the grade back. */
  passed: z.boolean().optional(),
  /** In a review, the judge's score was in sight. */
  source: z.enum(["queue", "review"]).optional(),
});

type Grade = z.infer<typeof gradeSchema>;

interface Outbox {
  /** In the order in which they were given, so that an undo never overtakes its grade. */
  waiting: Grade[];
  /** Why the waiting ones could not be sent. They are tried again. */
  delay: string | null;
  /** Why the server turned the last one down for good. */
  refusal: string | null;
}

const EMPTY: Outbox = { waiting: [], delay: null, refusal: null };
const outbox = createStore(EMPTY);
/** The id of the user whose grades these are. */
let owner = "";
let isSending = false;

function update(change: Partial<Outbox>): void {
  outbox.set({ ...outbox.get(), ...change });
}

function readWaiting(): Grade[] {
  return readStored(localStorage, `grades.${owner}`, z.array(gradeSchema)) ?? [];
}

function isSame(one: Grade, other: Grade): boolean {
  return one.judgeId === other.judgeId && one.resultId === other.resultId;
}

/** Another tab may have grades waiting too, so the stored list is changed and never replaced. */
function changeWaiting(change: (waiting: Grade[]) => Grade[]): void {
  writeStored(localStorage, `grades.${owner}`, change(readWaiting()));
  update({ waiting: change(outbox.get().waiting) });
}

/** False when it has to be tried again. */
async function send(grade: Grade, sender: string): Promise<boolean> {
  try {
    // Nothing is sent while its grader is signed out.
    if ((await supabase().auth.getSession()).data.session?.user.id !== sender)
      throw new RequestError("Sign in again to save them.", 401);
    const { judgeId, resultId, passed, source } = grade;
    unwrap(
      await supabase().rpc("set_grade", {
        p_run_evaluator: judgeId,
        p_result: resultId,
        p_passed: passed,
        p_source: source,
      }),
    );
    update({ delay: null, refusal: null });
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    const isRefused = error instanceof RequestError && !isTransient(error) && error.status !== 401;
    update(isRefused ? { delay: null, refusal: reason } : { delay: reason });
    return isRefused;
  }
  return true;
}

async function sendAll(): Promise<void> {
  if (isSending) return;
  isSending = true;
  for (let [next] = outbox.get().waiting; next; [next] = outbox.get().waiting) {
    const [grade, sender] = [next, owner];
    if (!(await send(grade, sender))) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    else if (sender === owner) {
      changeWaiting((all) => all.filter((other) => !isSame(other, grade) || other.passed !== grade.passed));
      void queryClient.invalidateQueries({ queryKey: gradeKeys.check(grade.runId) });
      if (outbox.get().waiting.length === 0)
        void queryClient.invalidateQueries({ queryKey: runKeys.summary(grade.runId) });
    }
  }
  isSending = false;
}

/** Keeps the grade in this browser until the server has it, through a lost connection or a reload. */
export function saveGrade(grade: Grade): void {
  changeWaiting((all) => [...all.filter((other) => !isSame(other, grade)), grade]);
  void sendAll();
}

/** The outputs whose grade is still on its way. */
export function gradedButUnsent(judgeId: string): string[] {
  return outbox
    .get()
    .waiting.filter((grade) => grade.judgeId === judgeId && grade.passed !== undefined)
    .map(({ resultId }) => resultId);
}

/** Also sends what an earlier visit left unsent. */
export function useGradeOutbox(): Outbox {
  const userId = useSession().user?.id;
  useEffect(() => {
    if (userId === undefined || userId === owner) return;
    owner = userId;
    outbox.set({ ...EMPTY, waiting: readWaiting() });
    void sendAll();
  }, [userId]);
  return useSyncExternalStore(outbox.subscribe, outbox.get);
}
