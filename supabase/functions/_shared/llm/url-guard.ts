import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import { Refusal } from "../refusal.ts";
import type { Settings } from "../settings.ts";
import { pinnedFetch, type Send } from "./pinned-fetch.ts";

export type Resolver = (host: string) => Promise<string[]>;
type Allowance = Settings["ASSAY_ALLOW_PRIVATE_URLS"];
type Reach = "public" | "loopback" | "private" | "link-local" | "reserved";

const ALLOWED: Record<Allowance, Reach[]> = {
  none: ["public"],
  loopback: ["public", "loopback"],
  private: ["public", "loopback", "private"],
  all: ["public", "loopback", "private", "link-local", "reserved"],
};
const REACH_OF_RANGE: Record<string, Reach> = {
  unicast: "public",
  loopback: "loopback",
  private: "private",
  uniqueLocal: "private",
  carrierGradeNat: "private",
  linkLocal: "link-local",
};
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Asks the system, as `fetch` will, so the hosts file counts. */
async function systemResolver(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

function reachOf(text: string): Reach {
  // This unwraps an IPv4 address that is mapped into IPv6. Other ways to embed one count as reserved.
  const address = ipaddr.process(text);
  const reach = REACH_OF_RANGE[address.range()] ?? "reserved";
  return reach === "public" && address.kind() === "ipv6" && !address.match(GLOBAL_IPV6) ? "reserved" : reach;
}

/** The address of a host that needs no look-up. */
function fixedAddress(hostname: string): string | undefined {
  // The URL parser has already turned decimal, octal, hexadecimal and short IPv4 into the dotted form.
  const literal = hostname.replace(/^\[|\]$/g, "");
  if (ipaddr.isValid(literal)) return literal;
  return /(^|\.)localhost\.?$/.test(hostname) ? "127.0.0.1" : undefined;
}

/** A base URL in the form that is stored: with no slash at its end, and without the path of a pasted call. */
export function normalBaseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Refusal(
      400,
      "The base URL must be an http or https address, such as https://llm.example.com/v1.",
    );
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new Refusal(400, "The base URL cannot hold a user name, a password, a query or a fragment.");
  }
  return url.origin + url.pathname.replace(/(\/chat\/completions)?\/*$/, "");
}

/** Marks the one refusal that may pass by itself. */
export class UnknownHost extends Refusal {}

/** Refuses a user's URL that would point the server at its own network, or gives the way to call it. It makes no connection. */
export async function guardBaseUrl(
  baseUrl: string,
  allowance: Allowance,
  resolve: Resolver = systemResolver,
): Promise<Send> {
  const { hostname, protocol } = new URL(baseUrl);
  const fixed = fixedAddress(hostname);
  const addresses = fixed ? [fixed] : await resolve(hostname).catch(() => []);
  const reaches = addresses.map(reachOf);
  if (reaches.length === 0) throw new UnknownHost(400, `The host ${hostname} was not found.`);
  const refused = reaches.find((reach) => !ALLOWED[allowance].includes(reach));
  if (refused) {
    throw new Refusal(
      400,
      `${hostname} is a ${refused} address, which this server does not call. Its operator can allow that with ASSAY_ALLOW_PRIVATE_URLS.`,
    );
  }
  if (protocol === "http:" && reaches.includes("public") && allowance !== "all") {
    throw new Refusal(400, `${hostname} is a public host, so its URL must start with https://.`);
  }
  // A name can be pointed elsewhere between this check and the call. Over https, no inner service has its certificate.
  const pinned = addresses.find((address) => !address.includes(":")) ?? addresses[0];
  return pinned && protocol === "http:" && !fixed ? pinnedFetch(pinned) : fetch;
}
