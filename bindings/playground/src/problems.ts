// Diagnostics, as marks in the editor and as a list under it.
import type { TransactionSpec } from "@codemirror/state";
import type { Diagnostic, Fix, Note } from "woad-full";
import type { Documents } from "./documents.ts";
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

function describe(documents: Documents, item: Diagnostic): HTMLElement {
  const { version, view } = documents;
  // Until the next check, an edit leaves these positions wrong.
  const button = (className: string, file: string, act: TransactionSpec, ...label: (Node | string)[]) => {
    const onclick = () => {
      if (documents.version === version && documents.show(file)) view.dispatch(act);
      view.focus();
    };
    return element("button", { className, onclick }, ...label);
  };
  const place = ({ file, span }: Pick<Note, "file" | "span">) => {
    if (!span) return "";
    const { start, end } = span;
    const select = { selection: { anchor: start.offset, head: end.offset }, scrollIntoView: true };
    return button(
      "place",
      file,
      select,
      `${documents.names.length > 1 ? `${file}:` : ""}${start.line}:${start.column}`,
    );
  };
  const choice = (fixes: Fix[]) => {
    const changes = fixes.map(({ span, replacement }) => ({
      from: span.start.offset,
      to: span.end.offset,
      insert: replacement,
    }));
    const label = [...new Set(fixes.map((fix) => fix.message))].join("; ");
    return button("fix", fixes[0]?.file ?? item.file, { changes }, ...prose(label));
  };
  return element(
    "div",
    { className: `problem ${item.severity}` },
    element(
      "p",
      {},
      element("b", {}, item.severity),
      place(item),
      ...prose(item.message),
      element("small", {}, item.code),
    ),
    ...item.notes.map((note) =>
      element("p", { className: "note" }, element("b", {}, note.kind), place(note), ...prose(note.message)),
    ),
    ...choicesOf(item.fixes).map(choice),
  );
}

export function showProblems(documents: Documents, list: HTMLElement, diagnostics: Diagnostic[]): void {
  const markOf = (item: Diagnostic) => {
    if (!item.span) return [];
    const { severity, message, span } = item;
    const content = describe(documents, item);
    return { from: span.start.offset, to: span.end.offset, severity, message, renderMessage: () => content };
  };
  documents.mark((name) => diagnostics.filter(({ file }) => file === name).flatMap(markOf));
  list.replaceChildren(...diagnostics.map((item) => describe(documents, item)));
}
