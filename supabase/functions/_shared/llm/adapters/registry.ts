import type { Dialect } from "../../domain/models/provider.ts";
import type { Adapter } from "./adapter.ts";
import { anthropic } from "./anthropic.ts";
import { azure } from "./azure.ts";
import { compatible } from "./compatible.ts";
import { google } from "./google.ts";
import { openai } from "./openai.ts";
import { openrouter } from "./openrouter.ts";

export const ADAPTERS: Record<Dialect, Adapter> = {
  openai,
  anthropic,
  google,
  azure,
  openrouter,
  compatible,
};
