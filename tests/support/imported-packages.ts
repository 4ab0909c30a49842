import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import ts from "typescript";

/** Parsed, because TypeScript's quick scan loses its way in a bundle's regular expressions. */
function importsOf(file: string): string[] {
  const found = [];
  function visit(node) {
    const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
    const name = isDynamic ? node.arguments[0] : (node.moduleSpecifier ?? node.argument?.literal);
    if (name && ts.isStringLiteral(name)) found.push(name.text);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest));
  return found;
}

/** The packages that these files import, themselves or through other files. Types count, since Deno resolves them too. */
export function importedPackages(entryPoints: string[]): string[] {
  const files = new Set(entryPoints);
  const packages = new Set<string>();
  for (const file of files) {
    for (const fileName of importsOf(file)) {
      if (fileName.startsWith(".")) files.add(join(dirname(file), fileName));
      else if (!isBuiltin(fileName)) packages.add(/^(@[^/]+\/)?[^/]+/.exec(fileName)[0]);
    }
  }
  return [...packages].sort();
}
