import { z } from "zod";
import {
  oneSampleRequestSchema,
  samplesReplySchema,
  samplesRequestSchema,
} from "../../_shared/contract/assistant/assistant.ts";
import { newSampleSchema } from "../../_shared/contract/datasets/dataset.ts";
import { type TaskSample, taskSampleSchema } from "../../_shared/contract/datasets/task-sample.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { samplesForTask } from "../../_shared/services/assistant/for-task.ts";
import { addTaskSample } from "../../_shared/services/datasets/task-rows.ts";
import { POST, prepare } from "./for-caller.ts";
import type { Api, Caller } from "../caller.ts";

const stored = { 200: json(taskSampleSchema, "The stored sample") };

export function addGeneratedRowRoutes(api: Api, runtime: Runtime): void {
  async function generateOne(
    caller: Caller,
    taskId: string,
    wish: z.infer<typeof oneSampleRequestSchema>,
  ): Promise<TaskSample> {
    const [assistant, task] = await prepare(runtime, caller, taskId);
    const instruction = wish.additionToPrompt ?? wish.instruction ?? "";
    const { samples } = await samplesForTask(caller.db, assistant, task, { count: 1, instruction });
    return addTaskSample(caller.db, taskId, newSampleSchema.parse(samples[0]), { generated: true });
  }

  api.openapi(
    route({
      ...POST,
      path: "/tasks/{id}/generate_samples",
      summary: "Write or revise a set of samples, without storing them",
      request: { params: idParams, body: body(samplesRequestSchema) },
      responses: { 200: json(samplesReplySchema) },
    }),
    async (context) => {
      const { caller } = context.var;
      const [assistant, task] = await prepare(runtime, caller, context.req.valid("param").id);
      const written = await samplesForTask(caller.db, assistant, task, context.req.valid("json"));
      return context.json({ ...written, simulated: assistant.model.simulated }, 200);
    },
  );

  api.openapi(
    route({
      ...POST,
      path: "/tasks/{id}/generate_sample",
      summary: "Generate one sample and add it to the task's samples",
      request: { params: idParams, body: body(oneSampleRequestSchema) },
      responses: stored,
    }),
    async (context) =>
      context.json(
        await generateOne(context.var.caller, context.req.valid("param").id, context.req.valid("json")),
        200,
      ),
  );

  api.openapi(
    route({
      ...POST,
      path: "/tasks/for-task/{taskId}/samples",
      summary: "Add a sample to a task: the given values, or generated ones when there are none",
      request: {
        params: z.object({ taskId: z.guid() }),
        body: body(newSampleSchema.partial().extend(oneSampleRequestSchema.shape)),
      },
      responses: stored,
    }),
    async (context) => {
      const { caller } = context.var;
      const { taskId } = context.req.valid("param");
      const { id, variable_values, ...wish } = context.req.valid("json");
      const added = variable_values
        ? addTaskSample(caller.db, taskId, { id, variable_values })
        : generateOne(caller, taskId, wish);
      return context.json(await added, 200);
    },
  );
}
