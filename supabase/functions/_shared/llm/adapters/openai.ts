import type { VendorAdapter } from "./adapter.ts";

export const OPENAI_MODEL = /^(gpt-\d|o\d|chatgpt-)/;

export const openai: VendorAdapter = {
  name: "OpenAI",
  baseUrl: "https://api.openai.com/v1",
  rules: () => ({ takes_pdf: true }),
  imageDetail: "high",
  // Left out, `store` would follow the logging setting of the key's project.
  request: ({ max_tokens, ...common }) => ({ ...common, max_completion_tokens: max_tokens, store: false }),
};
