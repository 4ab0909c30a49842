import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { missingVariables, parseTemplate } from "@domain/prompts/template.ts";

const FILLED = Decoration.mark({ attributes: { "data-variable": "filled" } });

function missing(name: string): Decoration {
  return Decoration.mark({
    attributes: { "data-variable": "missing", title: `The dataset has no column "${name}"` },
  });
}

/** Uses the parser that fills a prompt, so what is highlighted is exactly what will be replaced. */
export function highlightVariables(columns: readonly string[] | undefined): Extension {
  return EditorView.decorations.compute(["doc"], ({ doc }) => {
    const variables = parseTemplate(doc.toString()).filter((part) => part.kind === "variable");
    const names = variables.map(({ name }) => name);
    const lacking = new Set(columns && missingVariables(names, columns));
    return Decoration.set(
      variables.map(({ name, from, to }) => (lacking.has(name) ? missing(name) : FILLED).range(from, to)),
    );
  });
}
