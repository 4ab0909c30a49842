import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dependencies } from "../../package.json";
import { importedPackages } from "../support/imported-packages.ts";
import { FUNCTIONS, FUNCTIONS_FOLDER } from "../support/lone-function.ts";

test.each(FUNCTIONS)("%s's deno.json maps exactly what it imports, at package.json's versions", (name) => {
  const packages = importedPackages([join(FUNCTIONS_FOLDER, name, "index.ts")]);
  const { imports } = JSON.parse(readFileSync(join(FUNCTIONS_FOLDER, name, "deno.json"), "utf8"));
  expect(imports).toEqual(Object.fromEntries(packages.map((id) => [id, `npm:${id}@${dependencies[id]}`])));
});
