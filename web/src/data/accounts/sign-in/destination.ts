/** The page that someone asked for while signed out. It is kept for the tab, so it outlasts a visit to Google. */

const KEY = "assay.destination";

/** Null for anything that a browser would take to another site, such as `//host` or `/\host`. */
function ownPath(address: string): string | null {
  if (!address.startsWith("/") || !URL.canParse(address, location.origin)) return null;
  const { origin, pathname, search, hash } = new URL(address, location.origin);
  return origin === location.origin && !pathname.startsWith("//") ? pathname + search + hash : null;
}

export function destination(): string | null {
  return ownPath(sessionStorage.getItem(KEY) ?? "");
}

export function rememberDestination(address: string): void {
  sessionStorage.setItem(KEY, address);
}

export function forgetDestination(): void {
  sessionStorage.removeItem(KEY);
}
