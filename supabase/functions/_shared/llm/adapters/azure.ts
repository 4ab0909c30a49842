import type { VendorAdapter } from "./adapter.ts";
import { openai, OPENAI_MODEL } from "./openai.ts";

/** What every OpenAI family takes, for a deployment whose model is not known. */
const ANY_DEPLOYMENT = { takes_sampling: "never", takes_penalties: false, takes_stop: false } as const;

export const azure: VendorAdapter = {
  ...openai,
  name: "Azure",
  baseUrl: "",
  hosts: /\.(openai|services\.ai|cognitiveservices)\.azure\.com$/,
  // Its Chat Completions takes no PDF.
  rules: ({ id, base, isCatalogued }) => ({
    max_images: 10,
    ...(!isCatalogued && base === id && !OPENAI_MODEL.test(id) && ANY_DEPLOYMENT),
  }),
};
