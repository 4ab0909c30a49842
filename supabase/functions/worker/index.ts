import { edgeRuntime } from "../_shared/edge-runtime.ts";
import { createWorker } from "./app.ts";

Deno.serve(createWorker(edgeRuntime()).fetch);
