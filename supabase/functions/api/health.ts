import { z } from "zod";
import { json, route } from "../_shared/http/route.ts";
import { logError } from "../_shared/log.ts";
import { Refusal } from "../_shared/refusal.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Api } from "./caller.ts";

const TIMEOUT_MS = 5000;

export function addHealthRoute(api: Api, { service }: Runtime): void {
  api.openapi(
    route({
      method: "get",
      path: "/health",
      tags: ["Account"],
      summary: "Answer 200 when the function can query the database, and 503 when it cannot",
      security: [],
      responses: { 200: json(z.object({ status: z.literal("ok") })) },
    }),
    async (context) => {
      const { error } = await service
        .from("models")
        .select("id")
        .limit(1)
        .retry(false)
        .abortSignal(AbortSignal.timeout(TIMEOUT_MS));
      if (!error) return context.json({ status: "ok" as const }, 200);
      logError("health_check_failed", error.message);
      throw new Refusal(503, "The database does not answer.");
    },
  );
}
