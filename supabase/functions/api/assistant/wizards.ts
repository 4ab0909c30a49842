import type { Db } from "../../_shared/db/client.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import {
  newWizardSchema,
  STORED_WIZARD,
  toWizard,
  type Wizard,
  wizardSchema,
} from "../../_shared/contract/assistant/wizard.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { wakeWorker } from "../../_shared/services/runs/wake-worker.ts";
import type { Api } from "../caller.ts";

const WIZARD = { tags: ["Create with AI"], responses: { 200: json(wizardSchema, "The wizard") } };

async function readWizard(db: Db, id: string): Promise<Wizard> {
  return toWizard(found(await db.from("wizards").select(STORED_WIZARD).eq("id", id).maybeSingle(), "Wizard"));
}

export function addWizardRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      ...WIZARD,
      method: "post",
      path: "/wizards",
      summary: "Start building a task and its evaluation from one text",
      request: { body: body(newWizardSchema) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const id = unwrap(await db.rpc("create_wizard", { p_prompt: context.req.valid("json").prompt }));
      wakeWorker(runtime);
      return context.json(await readWizard(db, id), 200);
    },
  );

  api.openapi(
    route({
      ...WIZARD,
      method: "get",
      path: "/wizards/{id}",
      summary: "Read a wizard's progress",
      request: { params: idParams },
    }),
    async (context) =>
      context.json(await readWizard(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      ...WIZARD,
      method: "post",
      path: "/wizards/{id}/retry",
      summary: "Repeat the steps that failed or were skipped, on the same task",
      request: { params: idParams },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      unwrap(await db.rpc("retry_wizard", { p_wizard: id }));
      wakeWorker(runtime);
      return context.json(await readWizard(db, id), 200);
    },
  );
}
