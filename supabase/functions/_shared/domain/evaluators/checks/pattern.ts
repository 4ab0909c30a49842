import { RE2JS } from "re2js";
import { messageOf } from "../../text.ts";
import { quote } from "./check.ts";

// Matching costs at most this many steps for each character.
const LARGEST_PROGRAM = 3000;
const LONGEST_PATTERN = 2000;

/** RE2 never backtracks, so no pattern can hold up the worker that all users share. */
export function compilePattern(pattern: string, flags = 0): RE2JS {
  try {
    if (pattern.length > LONGEST_PATTERN) throw new Error(`it has more than ${LONGEST_PATTERN} characters`);
    const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern), flags);
    if (compiled.programSize() > LARGEST_PROGRAM) throw new Error("it repeats too much");
    return compiled;
  } catch (error) {
    const hint = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? " Lookarounds and backreferences are not supported."
      : "";
    const cause = messageOf(error).replace("error parsing regexp: ", "");
    throw new Error(`The pattern ${quote(pattern)} cannot be used: ${cause}.${hint}`, { cause: error });
  }
}
