import { readFileSync } from "node:fs";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The longest files, which would otherwise run on alone at the end. */
const LONG = /\/(permissions|api-contract\.once|hosted\.postgres|simulation|stopping)\.test\.ts$/;

function rank({ moduleId }: TestSpecification): number {
  if (LONG.test(moduleId)) return 0;
  // Together and last, so that no shared stack idles while other files run.
  return readFileSync(moduleId, "utf8").includes("useProduct()") ? 2 : 1;
}

export class FileOrder extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort(
      (a, b) => a.project.name.localeCompare(b.project.name) || rank(a) - rank(b),
    );
  }
}
