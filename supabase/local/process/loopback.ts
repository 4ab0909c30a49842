/** Takes a host as in a URL (`[::1]`) or as on a command line (`::1`). */
export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || /^127(\.\d{1,3}){3}$/.test(host);
}
