import { z } from "zod";
import { storedFileSchema } from "../../_shared/contract/datasets/stored-file.ts";
import { MEDIA_TYPES, PDF } from "../../_shared/domain/attachments/file-facts.ts";
import { plainName, referenceTo } from "../../_shared/domain/attachments/source.ts";
import { LIMITS } from "../../_shared/domain/limits.ts";
import { readBody } from "../../_shared/http/json-body.ts";
import { json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { inspectFile } from "../../_shared/services/attachments/inspect.ts";
import { drawPages } from "../../_shared/services/attachments/pdf.ts";
import { describeFiles, newFile, readFile, storeFile } from "../../_shared/services/attachments/store.ts";
import { currentPlace } from "../../_shared/services/workspaces/place.ts";
import type { Api } from "../caller.ts";

const tags = ["Files"];
const params = z.object({ id: z.string().regex(/^[0-9a-f]{64}$/) });
const nameQuery = z.object({ filename: z.string().max(1000).default("").describe("The name in its `ref`") });
const BYTES = { "application/octet-stream": { schema: { type: "string", format: "binary" } } } as const;
const CONTENT = Object.fromEntries(MEDIA_TYPES.map((type) => [type, BYTES["application/octet-stream"]]));

export function addAttachmentRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      method: "post",
      path: "/files",
      tags,
      summary: "Store an image or a PDF, once for the workspace",
      request: { query: nameQuery, body: { content: BYTES } },
      responses: { 200: json(storedFileSchema) },
    }),
    async (context) => {
      if (context.req.header("content-type")?.startsWith("multipart/"))
        throw new Refusal(400, "Send the file's bytes as the request body, not in a multipart form.");
      const { filename } = context.req.valid("query");
      const name = filename ? plainName(filename) : "The file";
      const bytes = await readBody(context.req.raw, LIMITS.attachmentBytes, name);
      const spender = await context.var.caller.spender();
      const facts = await inspectFile(name, bytes);
      const file = newFile(facts, bytes);
      await storeFile(runtime, spender, file);
      return context.json({ ...facts, id: file.hash, ref: referenceTo(file.hash, filename) }, 200);
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/files/{id}",
      tags,
      summary: "Describe a file of the workspace",
      request: { params, query: nameQuery },
      responses: { 200: json(storedFileSchema) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      const facts = (await describeFiles(db, (await currentPlace(db)).workspace_id, [id])).get(id);
      if (!facts) throw new Refusal(404, "File not found");
      return context.json({ ...facts, id, ref: referenceTo(id, context.req.valid("query").filename) }, 200);
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/files/{id}/content",
      tags,
      summary: "Download a file, or one of its pages as a picture",
      request: { params, query: z.object({ page: z.coerce.number().int().min(1).optional() }) },
      responses: { 200: { description: "The bytes", content: CONTENT } },
    }),
    async (context) => {
      const file = await readFile(context.var.caller.db, context.req.valid("param").id);
      if (!file) throw new Refusal(404, "File not found");
      const { page } = context.req.valid("query");
      if (page && page > file.pages) throw new Refusal(404, `The file has no page ${page}.`);
      const [picture] = page && file.type === PDF ? await drawPages(file.content, [page - 1]) : [];
      return context.body(new Uint8Array(picture ?? file.content), 200, {
        "Content-Type": picture ? "image/jpeg" : file.type,
        "Content-Disposition": "attachment",
        "X-Content-Type-Options": "nosniff",
        "X-Total-Count": String(file.pages),
      });
    },
  );
}
