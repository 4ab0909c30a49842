export const WIZARD_PATH = "/create-with-ai";

/** The wizard is named in the address, so that a reload rejoins it. */
export function wizardAddress(id: string): string {
  return `${WIZARD_PATH}?wizard=${id}`;
}
