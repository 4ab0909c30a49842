import type { Env } from "hono";
import { createApp, serveOpenApi } from "../_shared/http/create-app.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { type Admin, onlyAdmins } from "./guard.ts";
import { addModelRoutes } from "./routes/models.ts";
import { addReportRoutes } from "./routes/reports.ts";
import { addSettingsRoutes } from "./routes/settings.ts";
import { addUpgradeRoutes } from "./routes/upgrades.ts";
import { addUserRoutes } from "./routes/users.ts";

export function createAdmin(runtime: Runtime): Admin {
  const admin = createApp<Env>("admin", runtime.settings);
  admin.use(onlyAdmins(runtime));
  serveOpenApi(admin, "Assay admin API");
  addReportRoutes(admin, runtime);
  addUserRoutes(admin, runtime);
  addUpgradeRoutes(admin, runtime);
  addSettingsRoutes(admin, runtime);
  addModelRoutes(admin, runtime);
  return admin;
}
