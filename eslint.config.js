import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const SOURCE = ["web/src/**/*.{ts,tsx}", "supabase/**/*.ts", "cli/**/*.ts"];

export default defineConfig(
  globalIgnores(["**/dist/", ".assay/", "test-results/", "playwright-report/", "supabase/.temp/"]),
  { linterOptions: { reportUnusedDisableDirectives: "error" } },

  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }] } },
  { files: ["**/*.{js,mjs,cjs}"], languageOptions: { globals: globals.node } },
  { files: ["**/*.{ts,tsx}"], extends: [tseslint.configs.strict] },

  {
    files: SOURCE,
    // The Supabase CLI writes this file, so it gets only the rules above.
    ignores: ["**/database.types.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        { allowNumber: true, allowAny: false, allowBoolean: false, allowNullish: false, allowRegExp: false },
      ],
    },
  },

  { files: ["web/src/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },

  {
    // Import rules cannot see I/O, the clock or chance when they come from globals.
    files: ["supabase/functions/_shared/{domain,contract}/**/*.ts"],
    rules: {
      "no-restricted-globals": [
        "error",
        "fetch",
        "Deno",
        "process",
        "window",
        "document",
        "setTimeout",
        "performance",
        "crypto",
      ],
      "no-restricted-properties": [
        "error",
        { object: "Date", property: "now" },
        { object: "Math", property: "random" },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "NewExpression[callee.name='Date'][arguments.length=0]",
          message: "Take the time as an argument.",
        },
      ],
    },
  },

  {
    files: ["tests/**/*.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "MemberExpression[object.name=/^(test|it|describe)$/][property.name=/^(only|skip|todo|fixme)$/]",
          message: "Every test runs.",
        },
      ],
    },
  },
);
