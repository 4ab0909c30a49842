import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { findPostgres } from "./scripts/lib/postgres.mjs";
import { FileOrder } from "./tests/support/file-order.ts";

const alias = {
  "@contract": fileURLToPath(new URL("supabase/functions/_shared/contract", import.meta.url)),
  "@domain": fileURLToPath(new URL("supabase/functions/_shared/domain", import.meta.url)),
  "@": fileURLToPath(new URL("web/src", import.meta.url)),
};

const hasPostgres = findPostgres() !== undefined;

const EVERY_FILE = ["tests/{db,functions,local}/**/*.test.ts"];

// PGlite runs the same SQL more slowly. So beside PostgreSQL it gets only what its one connection
// and its own drivers could change, unless ASSAY_TEST_ALL is set. The browser tests all run on it.
const ON_PGLITE_TOO = [
  "tests/local/**/*.test.ts",
  "tests/{db,functions}/**/*.pglite.test.ts",
  "tests/functions/**/{run,large-runs,queue,datasets,staging,results}.test.ts",
];
const isPgliteSpared = hasPostgres && !process.env.ASSAY_TEST_ALL;

// A `once` file tests what lies above the database, so it runs only on the faster one.
const LEFT_OUT = {
  pglite: ["**/*.postgres.test.ts", ...(hasPostgres ? ["**/*.once.test.ts"] : [])],
  postgres: ["**/*.pglite.test.ts"],
};

function onDatabase(database: "pglite" | "postgres"): TestProjectInlineConfiguration {
  return {
    resolve: { alias },
    test: {
      name: database,
      include: database === "pglite" && isPgliteSpared ? ON_PGLITE_TOO : EVERY_FILE,
      exclude: LEFT_OUT[database],
      // The product runs in processes of its own, and files can then share it.
      isolate: false,
      env: { ASSAY_TEST_DATABASE: database },
      globalSetup: ["tests/support/build.ts", `tests/support/${database}.ts`],
      // Generous, because these only end a test that hangs.
      testTimeout: 120_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 60_000, interval: 100 } },
    },
  };
}

if (!hasPostgres)
  console.log("PostgreSQL is not installed, so the tests on it are left out. They still run on PGlite.");

export default defineConfig({
  test: {
    // A stack spends much of its time waiting, so three fit even on two cores.
    maxWorkers: Math.max(3, Math.floor(availableParallelism() / 2)),
    sequence: { sequencer: FileOrder },
    projects: [
      {
        resolve: { alias },
        test: {
          name: "unit",
          include: ["tests/{domain,unit}/**/*.test.ts"],
          isolate: false,
          unstubGlobals: true,
          testTimeout: 120_000,
        },
      },
      onDatabase("pglite"),
      ...(hasPostgres ? [onDatabase("postgres")] : []),
    ],
  },
});
