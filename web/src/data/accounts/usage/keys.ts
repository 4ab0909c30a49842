export const accountKeys = {
  summary: ["account", "summary"] as const,
  usage: ["account", "usage"] as const,
};
