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

/** For each file on the left. */
export function editorExtensions(onChange: () => void): Extension {
  return [
    wgsl,
    lintGutter(),
    lineNumbers(),
    history(),
    closeBrackets(),
    bracketMatching(),
    highlightActiveLine(),
    keymap.of([...closeBracketsKeymap, ...historyKeymap, indentWithTab]),
    common("Source"),
    EditorView.updateListener.of((update) => update.docChanged && onChange()),
  ];
}

/** Puts in a text that differs only in its blank space and commas. The cursor stays at its token. */
export function relayOut(view: EditorView, text: string): void {
  const kept = /[^\s,]/g;
  const before = view.state.sliceDoc(0, view.state.selection.main.head).match(kept)?.length ?? 0;
  const anchor = before === 0 ? 0 : (Array.from(text.matchAll(kept))[before - 1]?.index ?? text.length - 1) + 1;
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor },
    scrollIntoView: true,
  });
}

/** Returns the function that shows a text. The view keeps its place while the language is the same. */
export function createViewer(parent: HTMLElement): (text: string, language: Language) => void {
  const slot = new Compartment();
  const wrapping = new Compartment();
  const view = new EditorView({
    parent,
    extensions: [
      slot.of([]),
      wrapping.of([]),
      EditorState.readOnly.of(true),
      placeholder("There is no output while there are errors."),
      common("Output"),
    ],
  });
  return (text, language) => {
    const isSameLanguage = slot.get(view.state) === language;
    const top = isSameLanguage ? view.scrollDOM.scrollTop : 0;
    const isOneLine = !text.trimEnd().includes("\n");
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      effects: [slot.reconfigure(language), wrapping.reconfigure(isOneLine ? EditorView.lineWrapping : [])],
    });
    view.requestMeasure({ read: () => {}, write: () => view.scrollDOM.scrollTo({ top }) });
  };
}
