type Range = readonly [min: number, max: number];

export interface SandboxModel {
  id: string;
  /** How many points a plain answer makes. */
  points: Range;
  delayMs: Range;
}

export const SANDBOX_MODELS: readonly SandboxModel[] = [
  { id: "sandbox-small", points: [1, 2], delayMs: [80, 220] },
  { id: "sandbox-large", points: [3, 5], delayMs: [200, 400] },
];
