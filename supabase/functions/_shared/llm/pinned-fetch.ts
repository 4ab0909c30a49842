export type Send = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

let sendsHost: Deno.HttpClient | undefined;

/** Sends to this address whatever the URL's name resolves to by now. The server still sees its name. */
export function pinnedFetch(address: string): Send {
  return (url, init) => {
    const target = new URL(url instanceof Request ? url.url : url);
    const headers = new Headers(init?.headers);
    headers.set("host", target.host);
    target.hostname = address.includes(":") ? `[${address}]` : address;
    // Deno's usual client drops a Host header.
    if ("Deno" in globalThis) sendsHost ??= Deno.createHttpClient({ allowHost: true });
    const options = { ...init, headers, client: sendsHost };
    return fetch(target, options);
  };
}
