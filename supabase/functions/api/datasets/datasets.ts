import { z } from "zod";
import { tablePage } from "../../_shared/db/table-page.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { datasetBodySchema, datasetSchema } from "../../_shared/contract/datasets/dataset.ts";
import { tasksOfFilter } from "../../_shared/domain/tasks/task-dataset.ts";
import { answerPage, pageQuery } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { copyDataset } from "../../_shared/services/datasets/copy-dataset.ts";
import { DATASET_COLUMNS, readDataset } from "../../_shared/services/datasets/read-dataset.ts";
import type { Api } from "../caller.ts";
import { addColumnRoutes } from "./columns.ts";
import { addDatasetRowRoutes } from "./rows.ts";

const tags = ["Datasets"];
const responses = { 200: json(datasetSchema, "The dataset") };
const one = { path: "/datasets/{id}", tags, request: { params: idParams }, responses } as const;

export function addDatasetRoutes(api: Api): void {
  addDatasetRowRoutes(api);
  addColumnRoutes(api);

  api.openapi(
    route({
      method: "post",
      path: "/datasets",
      tags,
      summary: "Create a dataset",
      request: { body: body(datasetBodySchema.extend({ id: z.guid().optional() })) },
      responses,
    }),
    async (context) => {
      const created = context.var.caller.db.from("datasets").insert(context.req.valid("json"));
      return context.json(unwrap(await created.select(DATASET_COLUMNS).single()), 200);
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/datasets",
      tags,
      summary: "List datasets, newest first",
      request: { query: pageQuery },
      responses: { 200: json(z.array(datasetSchema)) },
    }),
    async (context) => {
      const db = context.var.caller.lists();
      const query = context.req.valid("query");
      const page = await tablePage(
        () =>
          db
            .from("datasets")
            .select(DATASET_COLUMNS, { count: "exact" })
            .order("created_at", { ascending: false })
            .order("id"),
        query,
        (dataset) => dataset,
      );
      return answerPage(context, query, page);
    },
  );

  api.openapi(route({ ...one, method: "get", summary: "Read a dataset" }), async (context) =>
    context.json(await readDataset(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      method: "get",
      path: "/datasets/{id}/tasks",
      tags,
      summary: "List the tasks that use a dataset",
      request: { params: idParams, query: pageQuery },
      responses: { 200: json(z.array(z.object({ id: z.guid(), name: z.string() }))) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const query = context.req.valid("query");
      const users = tasksOfFilter(await readDataset(db, context.req.valid("param").id));
      const page = await tablePage(
        () => db.from("tasks").select("id, name", { count: "exact" }).or(users).order("name").order("id"),
        query,
        (task) => task,
      );
      return answerPage(context, query, page);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "put",
      summary: "Change a dataset's name or description",
      request: { params: idParams, body: body(datasetBodySchema.partial()) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      const changes = context.req.valid("json");
      if (Object.keys(changes).length > 0) unwrap(await db.from("datasets").update(changes).eq("id", id));
      return context.json(await readDataset(db, id), 200);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "delete",
      summary: "Delete a dataset and its samples",
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      const deleted = context.var.caller.db.from("datasets").delete().eq("id", context.req.valid("param").id);
      found(await deleted.select("id").maybeSingle(), "Dataset");
      return context.body(null, 204);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "post",
      path: "/datasets/{id}/duplicate",
      summary: "Copy a dataset with its samples",
    }),
    async (context) => {
      const { db } = context.var.caller;
      const copyId = await copyDataset(db, context.req.valid("param").id);
      return context.json(await readDataset(db, copyId), 200);
    },
  );
}
