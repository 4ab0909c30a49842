import type { z } from "zod";
import { messageOf, truncate } from "../../text.ts";

export interface Sample {
  output: string;
  expected?: string | undefined;
  /** The text of the prompt's response schema. */
  responseSchema?: string | undefined;
}

export interface Finding {
  score: number;
  reason: string;
  /** The two values as they were compared, for the classifier report. */
  labels?: { expected: string; given: string };
}

/** Scores an output. It throws when the fault is not the output's, so that the row is an error and not a 0. */
export type Scorer = (sample: Sample & { expected: string }) => Finding;

export interface Check {
  defaults: Record<string, unknown>;
  configure(
    options: unknown,
  ): { ok: true; needsExpected: boolean; score: Scorer } | { ok: false; problem: string };
}

interface Definition<Options> {
  options: z.ZodType<Options>;
  needsExpected?: (options: Options) => boolean;
  /** Throws when the options cannot work. */
  scorer: (options: Options) => Scorer;
}

const LONGEST_QUOTE = 120;

export function quote(text: string): string {
  return `"${truncate(text, LONGEST_QUOTE)}"`;
}

export function defineCheck<Options extends Record<string, unknown>>(definition: Definition<Options>): Check {
  return {
    defaults: definition.options.parse({}),
    configure(given) {
      const parsed = definition.options.safeParse(given);
      if (!parsed.success) {
        const problems = parsed.error.issues.map(({ path, message }) =>
          path.length > 0 ? `Option "${path.join(".")}": ${message}` : message,
        );
        return { ok: false, problem: problems.join(" ") };
      }
      try {
        const needsExpected = definition.needsExpected?.(parsed.data) ?? false;
        return { ok: true, needsExpected, score: definition.scorer(parsed.data) };
      } catch (error) {
        return { ok: false, problem: messageOf(error) };
      }
    },
  };
}
