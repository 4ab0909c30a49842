const MB = 1024 * 1024;

/**
 * The database repeats some of these as constraints, because the browser writes to it directly, and
 * tests/db/schema-rules.test.ts keeps the two alike.
 */
export const LIMITS = {
  requestBytes: 5 * MB,
  unzippedRequestBytes: 20 * MB,
  fileBytes: 50 * MB,
  unzippedFileBytes: 200 * MB,
  yamlRequestBytes: MB,
  yamlFileBytes: 10 * MB,
  jsonDepth: 64,
  datasetRows: 100_000,
  datasetColumns: 200,
  columnNameLength: 200,
  cellBytes: MB,
  rowBytes: 5 * MB,
  runConfigs: 32,
  runCalls: 500_000,
  runEvaluators: 20,
  runCapDollars: 1_000_000,
  runRepeats: 10,
  ownCallsAtOnce: 128,
  filledPromptCharacters: 8_000_000,
  promptMessages: 200,
  promptTools: 128,
  schemaCharacters: 500_000,
  outputTokens: 128_000,
  conversationMessages: 200,
  conversationCalls: 20,
  attachmentBytes: 10 * MB,
  attachmentPages: 100,
  callAttachments: 20,
  callAttachmentBytes: 30 * MB,
} as const;
