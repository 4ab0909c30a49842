import { createApp } from "../_shared/http/create-app.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { type Api, type ApiEnv, identifyCaller, onlySignedIn } from "./caller.ts";
import { addAccountRoutes } from "./routes/account.ts";
import { addAssistantRoutes } from "./routes/assistant.ts";
import { addGeneratedSampleRoutes } from "./routes/generated-samples.ts";
import { addConnectionRoutes } from "./routes/connections.ts";
import { addDatasetRoutes } from "./routes/datasets.ts";
import { addPromptCallRoutes } from "./routes/call-prompt.ts";
import { addSavedPromptHistoryRoutes } from "./routes/saved-prompt-history.ts";
import { addSavedPromptRoutes } from "./routes/saved-prompts.ts";
import { addHealthRoute } from "./routes/health.ts";
import { addModelRoutes } from "./routes/models.ts";
import { addSessionCommandRoutes } from "./routes/session-commands.ts";
import { addRunPromptRoute } from "./routes/run-prompt.ts";
import { addSessionSummaryRoute } from "./routes/session-summary.ts";
import { addSessionConfigRoutes } from "./routes/session-configs.ts";
import { addSessionRecordRoutes } from "./routes/session-records.ts";
import { addSessionResultRoutes } from "./routes/session-results.ts";
import { addSessionSampleRoutes } from "./routes/session-samples.ts";
import { addSessionRoutes } from "./routes/sessions.ts";
import { addTaskSampleRoutes } from "./routes/task-samples.ts";
import { addTaskRoutes } from "./routes/tasks.ts";
import { addVariantRoutes } from "./routes/variants.ts";
import { addTokenRoutes } from "./routes/tokens.ts";
import { addWizardRoutes } from "./routes/wizards.ts";
import { addSignUpRoute } from "./routes/sign-up.ts";

export function createApi(runtime: Runtime): Api {
  const api = createApp<ApiEnv>("api", runtime.settings);
  api.openAPIRegistry.registerComponent("securitySchemes", "bearer", { type: "http", scheme: "bearer" });
  api.doc31("/openapi.json", {
    openapi: "3.1.0",
    info: { title: "Assay API", version: "1" },
    servers: [{ url: "/functions/v1" }],
    security: [{ bearer: [] }],
  });

  addHealthRoute(api, runtime);
  addSignUpRoute(api, runtime);
  addPromptCallRoutes(api, runtime);

  api.use(identifyCaller(runtime));
  api.use("/api-keys/*", onlySignedIn);
  api.use("/provider-connections/*", onlySignedIn);
  addTokenRoutes(api, runtime);
  addConnectionRoutes(api, runtime);
  addAccountRoutes(api);
  addModelRoutes(api);
  addDatasetRoutes(api);
  addSavedPromptRoutes(api);
  addSavedPromptHistoryRoutes(api);
  addTaskRoutes(api);
  addVariantRoutes(api);
  addRunPromptRoute(api, runtime);
  addTaskSampleRoutes(api);
  addSessionRoutes(api);
  addSessionSummaryRoute(api);
  addSessionCommandRoutes(api, runtime);
  addSessionRecordRoutes(api);
  addSessionConfigRoutes(api, runtime);
  addSessionSampleRoutes(api, runtime);
  addSessionResultRoutes(api);
  addAssistantRoutes(api, runtime);
  addGeneratedSampleRoutes(api, runtime);
  addWizardRoutes(api, runtime);
  return api;
}
