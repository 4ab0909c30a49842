import { edgeRuntime } from "../_shared/edge-runtime.ts";
import { createAdmin } from "./app.ts";

Deno.serve(createAdmin(edgeRuntime()).fetch);
