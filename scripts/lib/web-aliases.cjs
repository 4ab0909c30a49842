const { resolve } = require("node:path");
const { paths } = require("../../web/tsconfig.json").compilerOptions;

// Without a baseUrl, dependency-cruiser reads a tsconfig's paths from the wrong folder. It does read webpack's.
const alias = Object.entries(paths).map(([name, [target]]) => [
  name.replace("/*", ""),
  resolve(__dirname, "../../web", target.replace("/*", "")),
]);

module.exports = { resolve: { alias: Object.fromEntries(alias) } };
