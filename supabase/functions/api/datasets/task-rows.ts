import { z } from "zod";
import { newSampleSchema, sampleBodySchema } from "../../_shared/contract/datasets/dataset.ts";
import { taskSampleSchema } from "../../_shared/contract/datasets/task-sample.ts";
import { answerPage, pageQuery } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import {
  addTaskSample,
  deleteTaskSample,
  listTaskSamples,
  updateTaskSample,
} from "../../_shared/services/datasets/task-rows.ts";
import type { Api } from "../caller.ts";

const tags = ["Task samples"];
const responses = { 200: json(taskSampleSchema, "The sample") };
const taskParams = z.object({ taskId: z.guid() });

export function addTaskRowRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/task-samples/by-task/{taskId}",
      tags,
      summary: "List a task's samples, oldest first",
      request: { params: taskParams, query: pageQuery },
      responses: { 200: json(taskSampleSchema.array()) },
    }),
    async (context) => {
      const page = context.req.valid("query");
      const { taskId } = context.req.valid("param");
      return answerPage(context, page, await listTaskSamples(context.var.caller.db, taskId, page));
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/task-samples",
      tags,
      summary: "Add a sample to the task in the body",
      request: { body: body(newSampleSchema.extend({ task_id: z.guid() })) },
      responses,
    }),
    async (context) => {
      const sample = context.req.valid("json");
      return context.json(await addTaskSample(context.var.caller.db, sample.task_id, sample), 200);
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/task-samples/{id}",
      tags,
      summary: "Replace a sample's values",
      request: { params: idParams, body: body(sampleBodySchema) },
      responses,
    }),
    async (context) => {
      const values = context.req.valid("json").variable_values;
      return context.json(
        await updateTaskSample(context.var.caller.db, context.req.valid("param").id, values),
        200,
      );
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/task-samples/{id}",
      tags,
      summary: "Delete a sample",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      await deleteTaskSample(context.var.caller.db, context.req.valid("param").id);
      return context.body(null, 204);
    },
  );
}
