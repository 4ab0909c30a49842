const FUNCTIONS = "^supabase/functions/";
const SHARED = `${FUNCTIONS}_shared/`;
const DOMAIN = `${SHARED}domain/`;
const CONTRACT = `${SHARED}contract/`;
const PRODUCT = "^(web/src|supabase|cli)/";

/** The packages that the domain may use. They do no I/O, and run in the browser as well as in Deno. */
const PURE_PACKAGES = [
  "csv-parse",
  "csv-stringify",
  "fastest-levenshtein",
  "fflate",
  "htmlparser2",
  "jschardet",
  "jsonc-parser",
  "lossless-json",
  "numfmt",
  "yaml",
  "zod",
  "re2js",
  "jstat",
  "@cfworker/json-schema",
  "@json-schema-tools/meta-schema",
  "big.js",
];

const packages = (...names) => `(^|/)node_modules/(${names.join("|")})/`;
const forbid = (name, comment, from, to) => ({ name, comment, severity: "error", from, to });

/** @type {import("dependency-cruiser").IConfiguration} */
module.exports = {
  forbidden: [
    forbid("no-cycles", "Move what both files need into a third.", {}, { circular: true }),
    forbid(
      "no-unresolved",
      "This import points to nothing.",
      // This script runs beside clients that `npm run test:peers` installs outside the project.
      { pathNot: "^tests/peers/clients/node\\.mjs$" },
      { couldNotResolve: true, pathNot: "^\\.\\./dist/" },
    ),
    forbid(
      "no-undeclared-packages",
      "List the package in package.json.",
      {},
      { dependencyTypes: ["npm-no-pkg", "npm-unknown"] },
    ),
    forbid(
      "no-barrel-files",
      "Import the file that defines the name. An index file is only ever an entry point.",
      {},
      { path: "/index\\.tsx?$", pathNot: "node_modules/" },
    ),
    forbid(
      "product-stands-alone",
      "The product never imports its tests or scripts.",
      { path: PRODUCT },
      { path: "^(tests|scripts)/" },
    ),
    forbid(
      "server-needs-no-dev-packages",
      "An installed copy has only the packages under dependencies.",
      { path: "^(supabase|cli)/" },
      { dependencyTypes: ["npm-dev"], dependencyTypesNot: ["type-only"], pathNot: packages("@types") },
    ),

    forbid(
      "web-shares-only-domain",
      "The browser takes nothing from the server but the domain and the contract.",
      { path: "^web/src/" },
      { path: "^(supabase|cli)/", pathNot: [DOMAIN, CONTRACT] },
    ),
    forbid(
      "features-are-independent",
      "Combine features in app/, or move what they share to ui/ or data/.",
      { path: "^web/src/features/([^/]+)/" },
      { path: "^web/src/(app|features)/", pathNot: "^web/src/features/$1/" },
    ),
    forbid(
      "data-and-ui-are-leaves",
      "Imports run from app to features to data and ui, which know nothing of each other.",
      { path: "^web/src/(data|ui)/" },
      { path: "^web/src/", pathNot: "^web/src/$1/" },
    ),
    forbid(
      "only-data-calls-supabase",
      "Put the query or the mutation in data/.",
      { path: "^web/src/", pathNot: "^web/src/data/" },
      { path: [packages("@supabase"), "^web/src/data/client\\.ts$"] },
    ),

    forbid(
      "functions-deploy-alone",
      "A function is bundled from its own folder and _shared, and _shared knows no function.",
      { path: `${FUNCTIONS}([^/]+)/` },
      { path: "^(supabase|web|cli)/", pathNot: [`${FUNCTIONS}$1/`, SHARED] },
    ),
    forbid(
      "services-are-on-top",
      "Imports run from a function to services to llm and db.",
      { path: `${SHARED}(llm|db|http)/` },
      { path: `${SHARED}services/` },
    ),
    forbid(
      "db-is-below-llm",
      "Database helpers know nothing of models.",
      { path: `${SHARED}db/` },
      { path: `${SHARED}llm/` },
    ),
    forbid(
      "only-llm-calls-models",
      "Every model call is metered, so it goes through _shared/llm.",
      { path: PRODUCT, pathNot: `${SHARED}llm/` },
      { path: packages("openai") },
    ),
    forbid(
      "contract-is-only-shapes",
      "The contract imports only itself, the domain and zod.",
      { path: CONTRACT },
      { pathNot: [CONTRACT, DOMAIN, packages("zod")] },
    ),
    forbid(
      "domain-is-pure",
      "The domain imports only itself and the packages in PURE_PACKAGES.",
      { path: DOMAIN },
      { pathNot: [DOMAIN, packages(...PURE_PACKAGES)] },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules|^dist/" },
    tsPreCompilationDeps: true,
    webpackConfig: { fileName: require.resolve("./scripts/lib/web-aliases.cjs") },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default"],
    },
  },
};
