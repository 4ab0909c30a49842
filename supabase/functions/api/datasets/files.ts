import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { ENCODINGS, READ_FORMATS, SEPARATORS } from "../../_shared/domain/files/table.ts";
import { receivePages } from "../../_shared/domain/files/transfer.ts";
import { readBody } from "../../_shared/http/json-body.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import { answerTableFile, exportQuery, tableFileResponse } from "../../_shared/http/table-file.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { importDataset } from "../../_shared/services/datasets/import-dataset.ts";
import { readDataset } from "../../_shared/services/datasets/read-dataset.ts";
import { readFile } from "../../_shared/services/attachments/store.ts";
import type { Api } from "../caller.ts";

const tags = ["Datasets"];

const importQuery = z.object({
  filename: z.string().default(""),
  format: z.enum(READ_FORMATS).optional(),
  encoding: z.enum(ENCODINGS).optional(),
  separator: z.enum(SEPARATORS).optional(),
  header: z.stringbool().optional().describe("With false, the row that would be the header is data"),
  header_row: z.coerce.number().int().min(0).optional().describe("Counts from 1; 0 means no header"),
  columns: z.string().optional().describe("Names for the file's columns, in order, with commas between them"),
  sheet: z.string().optional(),
  chat: z
    .stringbool()
    .optional()
    .describe("Whether the last assistant message of `messages` becomes the column `expected`"),
  mode: z.enum(["append", "replace"]).default("append"),
});

const reportSchema = z.object({
  imported: z.number(),
  columns: z.array(z.string()),
  warnings: z.array(z.string()),
});

export function addDatasetFileRoutes(api: Api, { readAside }: Runtime): void {
  api.openapi(
    route({
      method: "post",
      path: "/datasets/{id}/import",
      tags,
      summary: "Import a file, whole or not at all",
      request: {
        params: idParams,
        query: importQuery,
        body: { content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } } },
      },
      responses: { 200: json(reportSchema, "What was imported") },
    }),
    async (context) => {
      if (context.req.header("content-type")?.startsWith("multipart/"))
        throw new Refusal(400, "Send the file's bytes as the request body, not in a multipart form.");
      const { filename, header_row, columns, mode, ...settings } = context.req.valid("query");
      const report = await importDataset(
        context.var.caller.db,
        {
          datasetId: context.req.valid("param").id,
          file: { name: filename, bytes: await readBody(context.req.raw) },
          settings: { ...settings, headerRow: header_row },
          names: columns?.split(",").map((name) => name.trim()),
          replace: mode === "replace",
        },
        readAside,
      );
      return context.json(report, 200);
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/datasets/{id}/export",
      tags,
      summary: "Export a dataset",
      request: { params: idParams, query: exportQuery },
      responses: { 200: tableFileResponse },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id, name, columns } = await readDataset(db, context.req.valid("param").id);
      const pages = receivePages(columns, async (p_after) =>
        unwrap(await db.rpc("dataset_rows_after", { p_dataset: id, p_after })),
      );
      const { format, files } = context.req.valid("query");
      return answerTableFile(context, {
        name,
        columns,
        pages,
        format,
        readFile: files ? (hash) => readFile(db, hash) : undefined,
      });
    },
  );
}
