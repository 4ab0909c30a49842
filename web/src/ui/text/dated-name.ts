/** A default name, such as "New Dataset Jan 5, 2027, 9:30 AM". */
export function datedName(prefix: string): string {
  return `${prefix} ${new Date().toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" })}`;
}
