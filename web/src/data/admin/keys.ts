export const adminKeys = {
  all: ["admin"] as const,
  of: (path: string) => ["admin", path] as const,
};
