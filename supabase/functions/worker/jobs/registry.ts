import { check } from "./check.ts";
import { generate } from "./generate.ts";
import type { JobKind } from "./job-kind.ts";
import { judge } from "./judge.ts";
import { compare } from "./compare.ts";

export const JOB_KINDS: JobKind[] = [generate, judge, compare, check];
