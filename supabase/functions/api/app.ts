import { createApp } from "../_shared/http/create-app.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { type Api, type ApiEnv, identifyCaller } from "./caller.ts";
import { addModelRoutes } from "./routes/models.ts";
import { addSessionRoutes } from "./routes/sessions.ts";
import { addSignUpRoute } from "./routes/sign-up.ts";

export function createApi(runtime: Runtime): Api {
  const api = createApp<ApiEnv>("api");
  api.openAPIRegistry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "Assay API", version: "1" },
    servers: [{ url: "/functions/v1" }],
    security: [{ bearer: [] }],
  });

  addSignUpRoute(api, runtime);

  api.use(identifyCaller(runtime));
  addModelRoutes(api);
  addSessionRoutes(api, runtime);
  return api;
}
