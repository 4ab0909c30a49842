import type { Adapter, VendorAdapter } from "./adapter.ts";
import { anthropic } from "./anthropic.ts";
import { azure } from "./azure.ts";
import { compatible } from "./compatible.ts";
import { google } from "./google.ts";
import { openai } from "./openai.ts";
import { openrouter } from "./openrouter.ts";

/** By the id that prompts name them with, in the order of the form. Each speaks the dialect of the same name. */
export const VENDORS = {
  openai,
  anthropic,
  google,
  azure,
  openrouter,
} satisfies Record<string, VendorAdapter>;

export type Vendor = keyof typeof VENDORS;
export type Dialect = Vendor | "compatible";

export const ADAPTERS: Record<Dialect, Adapter> = { ...VENDORS, compatible };
export const DIALECTS = Object.keys(ADAPTERS) as Dialect[];

export function isVendor(provider: string): provider is Vendor {
  return Object.hasOwn(VENDORS, provider);
}

/** The vendor whose host this is. */
export function vendorAt(url: string): Vendor | undefined {
  const { hostname } = new URL(url);
  return (Object.keys(VENDORS) as Vendor[]).find((id) => {
    const { baseUrl, hosts } = VENDORS[id];
    return hosts?.test(hostname) ?? baseUrl.startsWith(`https://${hostname}/`);
  });
}
