import type { z } from "zod";
import { messageOf, truncate } from "../../text.ts";
import type { CallFacts } from "../scored-output.ts";

export interface Sample {
  output: string;
  expected?: string | undefined;
  /** The text of the prompt's response schema. */
  responseSchema?: string | undefined;
  call?: CallFacts | undefined;
  /** Of a conversation: every tool call that the model made in it. */
  toolCalls?: Array<{ name: string; arguments: string }> | undefined;
}

export interface Finding {
  score: number;
  reason: string;
  /** The two values as they were compared, for the classifier report. */
  labels?: { expected: string; given: string };
  /** Whether each expected field is right, for the extraction report. */
  fields?: Record<string, boolean>;
}

/** Scores an output. It throws when the fault is not the output's, so that the row is an error and not a 0. */
export type Scorer = (sample: Sample & { expected: string }) => Finding;

/** How the form shows an option. */
export type OptionField = { label: string } & (
  | { input: "flag" | "count" | "amount" }
  | { input: "line" | "code"; placeholder: string; extra: string }
  | { input: "choice"; choices: Record<string, string> }
);

/** What the screens know of a type of evaluator. */
export interface Description {
  label: string;
  hint: string;
  /** By the option's name, in the form's order. */
  fields: Record<string, OptionField>;
  /** For the "Try it" box, where the form of the two is not obvious. */
  example?: { output: string; expected: string };
  /** The one that the form suggests. */
  passThreshold?: number;
  /** Whether an item of a list could be one answer, when that is more than a text or a number. */
  isAnswerShape?: (item: unknown) => boolean;
}

export interface Check extends Description {
  defaults: Record<string, unknown>;
  configure(
    options: unknown,
  ): { ok: true; needsExpected: boolean; score: Scorer } | { ok: false; problem: string };
}

interface Definition<Options> extends Description {
  options: z.ZodType<Options>;
  fields: NoInfer<Record<keyof Options, OptionField>>;
  needsExpected?: (options: Options) => boolean;
  /** Throws when the options cannot work. */
  scorer: (options: Options) => Scorer;
}

const LONGEST_QUOTE = 120;

export function quote(text: string): string {
  return `"${truncate(text, LONGEST_QUOTE)}"`;
}

export function flag(label: string): OptionField {
  return { label, input: "flag" };
}

export function defineCheck<Options extends Record<string, unknown>>({
  options,
  needsExpected,
  scorer,
  ...description
}: Definition<Options>): Check {
  return {
    ...description,
    defaults: options.parse({}),
    configure(given) {
      const parsed = options.safeParse(given);
      if (!parsed.success) {
        const problems = parsed.error.issues.map(({ path, message }) =>
          path.length > 0 ? `Option "${path.join(".")}": ${message}` : message,
        );
        return { ok: false, problem: problems.join(" ") };
      }
      try {
        return { ok: true, needsExpected: needsExpected?.(parsed.data) ?? false, score: scorer(parsed.data) };
      } catch (error) {
        return { ok: false, problem: messageOf(error) };
      }
    },
  };
}
