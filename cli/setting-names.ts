export const FUNCTION_SETTING = /^(ASSAY|OPENAI)_/;

export function isSetting(name: string): boolean {
  return FUNCTION_SETTING.test(name) || name === "DATABASE_URL";
}
