import { check } from "./check.ts";
import { generate } from "./generate.ts";
import type { JobKind } from "./job-kind.ts";
import { judge } from "./judge.ts";

export const JOB_KINDS: JobKind[] = [generate, judge, check];
