import fc from "fast-check";

/** The same cases on every run, so that a failure can be repeated. */
export const SEEDED = { seed: 20_240_607, numRuns: 300 };

/** Text that is dense in the given troublemakers, with arbitrary characters between them. */
export function textWith(...pieces: string[]): fc.Arbitrary<string> {
  const unit = fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom(...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }) },
  );
  return fc.string({ unit, maxLength: 30, size: "max" });
}
