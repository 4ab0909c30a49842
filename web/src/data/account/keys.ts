export const accountKeys = {
  all: ["account"] as const,
  summary: ["account", "summary"] as const,
  usage: ["account", "usage"] as const,
};
