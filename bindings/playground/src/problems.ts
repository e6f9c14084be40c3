// Diagnostics, as marks in the editor and as a list under it.
import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Diagnostic, Fix, Span } from "woad-targets";
import { element } from "./dom.ts";

/** Messages have source text between backticks. */
function prose(message: string): (Node | string)[] {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}

/** The certain fixes go together. Each guess is a choice of its own. */
function choicesOf(fixes: Fix[]): Fix[][] {
  const certain = fixes.filter((fix) => fix.certain);
  const guesses = fixes.filter((fix) => !fix.certain).map((fix) => [fix]);
  return certain.length > 0 ? [certain, ...guesses] : guesses;
}

function describe(view: EditorView, item: Diagnostic): HTMLElement {
  const { doc } = view.state;
  // Until the next check, an edit leaves these positions wrong.
  const button = (className: string, act: () => void, ...label: (Node | string)[]) => {
    const onclick = () => {
      if (view.state.doc === doc) act();
      view.focus();
    };
    return element("button", { className, onclick }, ...label);
  };
  const place = (span: Span | null) => {
    if (!span) return "";
    const { start, end } = span;
    const select = () => view.dispatch({ selection: { anchor: start.offset, head: end.offset }, scrollIntoView: true });
    return button("place", select, `${start.line}:${start.column}`);
  };
  const choice = (fixes: Fix[]) => {
    const changes = fixes.map(({ span, replacement }) => ({
      from: span.start.offset,
      to: span.end.offset,
      insert: replacement,
    }));
    const label = [...new Set(fixes.map((fix) => fix.message))].join("; ");
    return button("fix", () => view.dispatch({ changes }), ...prose(label));
  };
  return element(
    "div",
    { className: `problem ${item.severity}` },
    element(
      "p",
      {},
      element("b", {}, item.severity),
      place(item.span),
      ...prose(item.message),
      element("small", {}, item.code),
    ),
    ...item.notes.map((note) =>
      element("p", { className: "note" }, element("b", {}, note.kind), place(note.span), ...prose(note.message)),
    ),
    ...choicesOf(item.fixes).map(choice),
  );
}

export function showProblems(view: EditorView, list: HTMLElement, diagnostics: Diagnostic[]): void {
  const marks = diagnostics.flatMap((item) => {
    if (!item.span) return [];
    const { severity, message, span } = item;
    const content = describe(view, item);
    return { from: span.start.offset, to: span.end.offset, severity, message, renderMessage: () => content };
  });
  view.dispatch(setDiagnostics(view.state, marks));
  list.replaceChildren(...diagnostics.map((item) => describe(view, item)));
}
