// The files on the left: one editor, and a tab for each. Each file has its own cursor, marks and history.
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { element } from "./dom.ts";
import { editorExtensions } from "./editors.ts";
import { rootOf, type Sources } from "./sources.ts";

interface Document {
  name: string;
  /** Out of date while it is shown. */
  state: EditorState;
  hasErrors?: boolean;
}

const question = "The file's name. `package::fx::blur` is fx/blur.wesl, and `lights::point` is @lights/point.wesl.";
const validName = /^(@?[^/.]+\/)*[^/]+\.w[eg]sl$/;

export class Documents {
  readonly view: EditorView;
  /** It changes whenever a text or a name does. */
  version = 0;
  readonly #tabs: HTMLElement;
  readonly #extensions: Extension;
  readonly #onChange: () => void;
  readonly #notify: (message: string) => void;
  /** The first is the root. */
  #all: Document[] = [];
  #shown: Document | undefined;

  constructor(parent: HTMLElement, tabs: HTMLElement, onChange: () => void, notify: (message: string) => void) {
    this.#tabs = tabs;
    this.#notify = notify;
    this.#onChange = () => {
      ++this.version;
      onChange();
    };
    this.#extensions = editorExtensions(this.#onChange);
    this.view = new EditorView({ parent });
  }

  get names(): string[] {
    return this.#all.map(({ name }) => name);
  }

  get shown(): string {
    return this.#shown?.name ?? "";
  }

  sources(): Sources {
    const textOf = (item: Document) => (item === this.#shown ? this.view.state : item.state).doc.toString();
    return new Map(this.#all.map((item) => [item.name, textOf(item)]));
  }

  replace(sources: Sources): void {
    this.#all = Array.from(sources, ([name, text]) => this.#create(name, text));
    ++this.version;
    this.show(rootOf(sources)[0]);
  }

  /** Says whether there is such a file. */
  show(name: string): boolean {
    const next = this.#all.find((item) => item.name === name);
    if (next && next !== this.#shown) {
      if (this.#shown) this.#shown.state = this.view.state;
      this.#shown = next;
      this.view.setState(next.state);
    }
    this.#showTabs();
    return next !== undefined;
  }

  mark(marksOf: (name: string) => Diagnostic[]): void {
    for (const item of this.#all) {
      const marks = marksOf(item.name);
      item.hasErrors = marks.some(({ severity }) => severity === "error");
      if (item === this.#shown) this.view.dispatch(setDiagnostics(this.view.state, marks));
      else item.state = item.state.update(setDiagnostics(item.state, marks)).state;
    }
    this.#showTabs();
  }

  add(): void {
    const name = this.#askName("util.wesl");
    const [root] = this.#all;
    if (!name || !root) return;
    this.#all.push(this.#create(name, ""));
    // Plain WGSL could not import it.
    const asWesl = root.name.replace(/\.wgsl$/, ".wesl");
    if (!this.names.includes(asWesl)) root.name = asWesl;
    this.#changed(name);
  }

  #rename(item: Document): void {
    const name = this.#askName(item.name, item);
    if (!name) return;
    item.name = name;
    this.#changed(name);
  }

  #remove(item: Document): void {
    if (this.view.state.doc.length > 0 && !confirm(`Remove ${item.name}?`)) return;
    this.#all = this.#all.filter((other) => other !== item);
    this.#changed(this.names[0] as string);
  }

  #create(name: string, doc: string): Document {
    return { name, state: EditorState.create({ doc, extensions: this.#extensions }) };
  }

  #changed(name: string): void {
    this.show(name);
    this.view.focus();
    this.#onChange();
  }

  #askName(suggestion: string, owner?: Document): string | undefined {
    const answer = prompt(question, suggestion)?.trim();
    if (!answer) return undefined;
    const name = /\.w[eg]sl$/.test(answer) ? answer : `${answer}.wesl`;
    if (!validName.test(name)) this.#notify(`${name} is not a name such as fx/blur.wesl.`);
    else if (this.#all.some((item) => item !== owner && item.name === name))
      this.#notify(`There is a ${name} already.`);
    else return name;
    return undefined;
  }

  #showTabs(): void {
    const tab = (item: Document, index: number) => {
      const isShown = item === this.#shown;
      const label = element(
        "button",
        {
          ariaPressed: String(isShown),
          className: item.hasErrors && this.#all.length > 1 ? "error" : "",
          title: isShown ? "Rename" : "",
          onclick: () => (isShown ? this.#rename(item) : this.show(item.name) && this.view.focus()),
        },
        item.name,
      );
      if (!isShown || index === 0) return label;
      const onclick = () => this.#remove(item);
      return [label, element("button", { className: "remove", ariaLabel: `Remove ${item.name}`, onclick }, "×")];
    };
    this.#tabs.replaceChildren(...this.#all.flatMap(tab));
  }
}
