import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Compartment, Transaction, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { cleanText } from "@domain/text.ts";
import { tags } from "@lezer/highlight";
import { useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";
import styles from "./code-editor.module.css";
import { highlightVariables } from "./highlight-variables.ts";

export interface CodeMirrorProps {
  "aria-label": string;
  language: "prompt" | "json";
  value: string;
  placeholder?: string;
  autoFocus?: boolean;
  /** The dataset's columns. A prompt's variable that is not among them is marked. */
  columns?: readonly string[];
  onChange?: (text: string) => void;
  onBlur?: () => void;
}

const JSON_COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--ant-color-link)" },
  { tag: tags.string, color: "var(--ant-color-success-text)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--ant-color-warning-text)" },
]);
const LANGUAGES: Record<CodeMirrorProps["language"], Extension> = {
  // The standard Enter indents, and trims the spaces around the cursor.
  prompt: keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }]),
  json: [json(), syntaxHighlighting(JSON_COLORS)],
};
const settings = new Compartment();

// The placeholder is drawn by CSS, so that an empty box holds no text.
function describe(label: string, placeholder = ""): Extension {
  return EditorView.contentAttributes.compute(["doc"], ({ doc }) => ({
    "aria-label": label,
    ...(doc.length === 0 && { "aria-placeholder": placeholder }),
  }));
}

export function CodeMirror(props: CodeMirrorProps): ReactNode {
  const { "aria-label": label, language, value, placeholder, columns } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  const report = useEffectEvent((text: string) => props.onChange?.(cleanText(text)));
  const leave = useEffectEvent(() => props.onBlur?.());
  const start = useEffectEvent(() => ({ doc: value, autoFocus: props.autoFocus }));

  useLayoutEffect(() => {
    const { doc, autoFocus } = start();
    const editor = new EditorView({
      parent: host.current ?? undefined,
      doc,
      selection: { anchor: doc.replaceAll("\r\n", "\n").length },
      extensions: [
        settings.of([]),
        history(),
        keymap.of([...standardKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.domEventObservers({ blur: () => leave() }),
        EditorView.updateListener.of(({ transactions, state }) => {
          const isTyped = transactions.some(
            (step) => step.docChanged && !step.annotation(Transaction.remote),
          );
          if (isTyped) report(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    if (autoFocus) editor.focus();
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const variables = language === "prompt" ? highlightVariables(columns) : [];
    view.current?.dispatch({
      effects: settings.reconfigure([LANGUAGES[language], describe(label, placeholder), variables]),
    });
  }, [language, label, placeholder, columns]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === value) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: value },
      annotations: Transaction.remote.of(true),
    });
  }, [value]);

  return <div ref={host} className={styles.host} />;
}
