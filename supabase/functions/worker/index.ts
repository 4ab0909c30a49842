import { edgeRuntime } from "../_shared/edge-runtime.ts";
import { createWorker } from "./app.ts";

const runtime = edgeRuntime();
Deno.serve(createWorker(runtime, { left: runtime.settings.ASSAY_WORKER_MAX_CALLS }).fetch);
