import { isJsonObject } from "../../exact-json.ts";

export type Vars = Record<string, unknown>;

/** Fills a Nunjucks template. */
export type Render = (template: string, vars: Vars) => string;

export const PLAIN_VARIABLE = /\{\{\s*([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)\s*\}\}/g;

function lookUp(vars: Vars, name: string): unknown {
  return name.split(".").reduce<unknown>((parent, key) => {
    if (parent !== undefined && parent !== null && !isJsonObject(parent))
      throw new Error(`{{${name}}} needs Nunjucks, which only assay import runs.`);
    return parent && Object.hasOwn(parent, key) ? parent[key] : undefined;
  }, vars);
}

/** For the browser, where Nunjucks cannot run: it compiles a template to code. */
export function renderPlain(template: string, vars: Vars): string {
  if (/\{[{%#]/.test(template.replace(PLAIN_VARIABLE, "")))
    throw new Error("Its filters or tags need Nunjucks, which only assay import runs.");
  // As Nunjucks writes a list or an object.
  return template.replace(PLAIN_VARIABLE, (_, name: string) => [lookUp(vars, name)].join());
}
