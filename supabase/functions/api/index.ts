import { edgeRuntime } from "../_shared/edge-runtime.ts";
import { createApi } from "./app.ts";

Deno.serve(createApi(edgeRuntime()).fetch);
