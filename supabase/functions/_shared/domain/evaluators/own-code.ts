import { z } from "zod";
import { defineCheck, flag } from "./checks/check.ts";

/** The queue gives its jobs to `assay eval`, and never to the worker. */
export const code = defineCheck({
  label: "Own code",
  hint: "A function on your machine scores the output, when you run assay eval.",
  options: z.strictObject({
    function: z.string().max(1000).default(""),
    /** A hash of the function's file, so that scores from before an edit are told apart. */
    version: z.string().max(100).default(""),
    assertion: z.boolean().default(false),
  }),
  fields: {
    function: { label: "Function", input: "line", placeholder: "checks.mjs:short", extra: "" },
    version: { label: "Version", input: "choice", choices: {} },
    assertion: flag("A fail makes the whole score 0"),
  },
  scorer: (options) => {
    if (options.function === "") throw new Error("Name the function, as in checks.mjs:short.");
    return () => {
      throw new Error("Only assay eval can run your own code.");
    };
  },
});
