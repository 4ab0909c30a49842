/** "Mar 9" for "2031-03-09", in every time zone. */
export function formatDay(date: string): string {
  return new Date(date).toLocaleDateString("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
}
