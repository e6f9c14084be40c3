// The two text panes.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, type Language, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { wgsl } from "./languages.ts";

function common(label: string): Extension {
  return [
    syntaxHighlighting(classHighlighter),
    highlightSelectionMatches(),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

export function createEditor(parent: HTMLElement, onChange: () => void): EditorView {
  return new EditorView({
    parent,
    extensions: [
      wgsl,
      lintGutter(),
      lineNumbers(),
      history(),
      closeBrackets(),
      bracketMatching(),
      highlightActiveLine(),
      keymap.of([...closeBracketsKeymap, ...historyKeymap, indentWithTab]),
      common("WGSL source"),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
}

export function replaceText(view: EditorView, text: string): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: 0 },
    scrollIntoView: true,
  });
}

/** Returns the function that shows a text. The view keeps its place while the language is the same. */
export function createViewer(parent: HTMLElement): (text: string, language: Language) => void {
  const slot = new Compartment();
  const view = new EditorView({
    parent,
    extensions: [
      slot.of([]),
      EditorState.readOnly.of(true),
      placeholder("There is no output while there are errors."),
      common("Output"),
    ],
  });
  return (text, language) => {
    const isSameLanguage = slot.get(view.state) === language;
    const top = isSameLanguage ? view.scrollDOM.scrollTop : 0;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      effects: slot.reconfigure(language),
    });
    view.requestMeasure({ read: () => {}, write: () => view.scrollDOM.scrollTo({ top }) });
  };
}
