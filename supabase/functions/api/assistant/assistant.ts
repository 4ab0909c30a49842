import { z } from "zod";
import {
  improvementSchema,
  promptReplySchema,
  promptRequestSchema,
} from "../../_shared/contract/assistant/assistant.ts";
import { evaluatorSchema } from "../../_shared/domain/evaluators/evaluator.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { createAssistant } from "../../_shared/services/assistant/ask.ts";
import { promptForTask } from "../../_shared/services/assistant/for-task.ts";
import { addGoals } from "../../_shared/services/assistant/goals-for-task.ts";
import { improveFromFailures } from "../../_shared/services/assistant/improve.ts";
import { designSchema } from "../../_shared/services/assistant/response-schema.ts";
import { mainPrompt } from "../../_shared/services/assistant/task-context.ts";
import { nameTask } from "../../_shared/services/assistant/task-name.ts";
import { assistantOf, POST, prepare } from "./for-caller.ts";
import type { Api } from "../caller.ts";

const simulated = z.boolean();

export function addAssistantRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      ...POST,
      path: "/tasks/generate_task_name",
      summary: "Name a task after a prompt or a description",
      request: { body: body(z.object({ prompt: z.string().trim().min(1, "Please enter a prompt.") })) },
      responses: {
        200: json(
          z.object({ name: z.string(), problem: z.string().optional(), simulated }),
          "With `problem`, the name is the text's first sentence",
        ),
      },
    }),
    async (context) => {
      const assistant = await assistantOf(runtime, context.var.caller);
      const named = await nameTask(assistant, context.req.valid("json").prompt);
      return context.json({ ...named, simulated: assistant.model.simulated }, 200);
    },
  );

  api.openapi(
    route({
      ...POST,
      path: "/tasks/{id}/generate_prompt",
      summary: "Write or refine a prompt, without storing it",
      request: { params: idParams, body: body(promptRequestSchema) },
      responses: { 200: json(promptReplySchema) },
    }),
    async (context) => {
      const [assistant, task] = await prepare(runtime, context.var.caller, context.req.valid("param").id);
      const { messages, note } = await promptForTask(assistant, task, context.req.valid("json"));
      // A client that keeps only this text must still get the instructions.
      const content = messages.map((message) => message.content).join("\n\n");
      return context.json(
        {
          prompt_content: content,
          prompt_variant: { content, messages },
          note,
          simulated: assistant.model.simulated,
        },
        200,
      );
    },
  );

  api.openapi(
    route({
      ...POST,
      method: "get",
      path: "/tasks/{id}/generate_schema",
      summary: "Design a strict response schema, without storing it",
      request: { params: idParams },
      responses: { 200: json(z.object({ schema: z.string(), simulated })) },
    }),
    async (context) => {
      const [assistant, task] = await prepare(runtime, context.var.caller, context.req.valid("param").id);
      const schema = await designSchema(assistant, { task: task.task, messages: mainPrompt(task) });
      context.header("Cache-Control", "no-store");
      return context.json({ schema, simulated: assistant.model.simulated }, 200);
    },
  );

  api.openapi(
    route({
      ...POST,
      path: "/tasks/{id}/generate_goals",
      summary: "Add judged goals and free checks to a task",
      request: { params: idParams },
      responses: {
        200: json(
          z.object({ kpis: z.array(evaluatorSchema.extend({ id: z.guid() })), simulated }),
          "The KPIs that were added",
        ),
      },
    }),
    async (context) => {
      const { caller } = context.var;
      const [assistant, task] = await prepare(runtime, caller, context.req.valid("param").id);
      return context.json(
        { kpis: await addGoals(caller.db, assistant, task), simulated: assistant.model.simulated },
        200,
      );
    },
  );

  api.openapi(
    route({
      ...POST,
      path: "/evaluation-sessions/{id}/improve",
      summary: "Rewrite a prompt from its failures, and create a session that tests it on the other rows",
      request: { params: idParams, body: body(z.object({ config_id: z.guid() })) },
      responses: { 200: json(improvementSchema) },
    }),
    async (context) => {
      const { caller } = context.var;
      const catalogue = await caller.catalogue();
      const helpers = {
        db: caller.db,
        catalogue,
        assistant: createAssistant(runtime, catalogue),
      };
      const { config_id } = context.req.valid("json");
      return context.json(await improveFromFailures(helpers, context.req.valid("param").id, config_id), 200);
    },
  );
}
