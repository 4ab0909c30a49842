export const apiKeyKeys = {
  platformToken: ["api-keys", "platform"] as const,
  tokens: ["api-keys", "tokens"] as const,
  connections: ["api-keys", "connections"] as const,
};
