// Wires the page together.
import { type Diagnostic, load, type Module, type Result, type Woad } from "woad-full";
import { Documents } from "./documents.ts";
import { byId, download, element } from "./dom.ts";
import { createViewer, relayOut } from "./editors.ts";
import { examples, firstExample } from "./examples.ts";
import { showFeatures } from "./features.ts";
import { defaultPipeline, readLink, type Settings, writeLink } from "./link.ts";
import { type Output, outputs, type Product } from "./outputs.ts";
import { clearPipeline, showControlsFor, showPipeline, showSwitches } from "./pipeline.ts";
import { showProblems } from "./problems.ts";
import { isSpirv, rootOf, type Sources, sourcesOf, unnamed } from "./sources.ts";

const typingPause = 120;
const settings: Settings = { output: "", ...defaultPipeline() };
const documents = new Documents(byId("editor"), byId("files"), updateSoon, notify);
const showText = createViewer(byId("viewer"));
let woad: Woad | undefined;
/** The module from a SPIR-V binary, which knows more than its text does. It serves until that is edited. */
let lifted: { version: number; checked: Result<Module> } | undefined;
let timer = 0;
let links = Promise.resolve();

function notify(message: string): void {
  byId("notice").textContent = message;
}

function summarize(diagnostics: Diagnostic[]): void {
  const counts = (["error", "warning"] as const).flatMap((severity) => {
    const { length } = diagnostics.filter((item) => item.severity === severity);
    return length === 0 ? [] : `${length} ${severity}${length === 1 ? "" : "s"}`;
  });
  byId("verdict").textContent = counts.join(", ") || "No problems";
  byId("verdict").className = counts[0]?.match(/error|warning/)?.[0] ?? "ok";
}

/** Without a product, the last text of the same output stays, dimmed. */
function showOutput(output: Output, product: Product | undefined): void {
  const viewer = byId("viewer");
  const { language, extension } = product?.form ?? output;
  if (product || viewer.dataset.output !== output.id) showText(product?.text ?? "", language);
  viewer.dataset.output = output.id;
  viewer.classList.toggle("stale", !product);
  for (const tab of byId("tabs").children) tab.ariaPressed = String(tab.id === `tab-${output.id}`);
  const button = byId<HTMLButtonElement>("download");
  button.textContent = `↓ .${extension}`;
  button.disabled = !product;
  button.onclick = () => product && download(`shader.${extension}`, product.file);
}

/** In order, so that the last state is the one that stays. */
function saveLink(): Promise<void> {
  const save = async () => history.replaceState(null, "", await writeLink(documents.sources(), settings));
  links = links.then(save).catch((error) => notify(`The link is out of date: ${error}`));
  return links;
}

function check(woad: Woad): Result<Module> {
  const sources = documents.sources();
  const [root, text] = rootOf(sources);
  const isWesl = root.endsWith(".wesl");
  showFeatures(isWesl ? sources.values() : [], settings.features, update);
  if (lifted?.version === documents.version) return lifted.checked;
  if (!isWesl) return woad.check(text, { file: root });
  const features = Object.fromEntries(Array.from(settings.features, (name) => [name, true]));
  return woad.project((name) => sources.get(name)).check(root, { features, otherFeatures: false });
}

function refresh(): void {
  clearTimeout(timer);
  if (!woad) return;
  const output = outputs.find(({ id }) => id === settings.output) ?? outputs[0];
  settings.output = output.id;
  showControlsFor(output.target);
  try {
    const checked = check(woad);
    const module = checked.value;
    const made = module && output.make(module, showPipeline(module, output.target, settings, updateSoon), settings);
    const diagnostics = [...checked.diagnostics, ...(made?.diagnostics ?? [])];
    summarize(diagnostics);
    showProblems(documents, byId("problems"), diagnostics);
    showOutput(output, made?.value);
    notify("");
  } catch (error) {
    showOutput(output, undefined);
    notify(String(error));
  }
}

function update(): void {
  refresh();
  saveLink();
}

function updateSoon(): void {
  clearTimeout(timer);
  timer = window.setTimeout(update, typingPause);
}

function open(sources: Sources, chosen: Partial<Settings>, checked?: Result<Module>): void {
  Object.assign(settings, defaultPipeline(), chosen);
  delete byId("viewer").dataset.output;
  clearPipeline();
  showSwitches(settings, update);
  documents.replace(sources);
  lifted = checked && { version: documents.version, checked };
  refresh();
}

async function openLink(): Promise<void> {
  try {
    const link = await readLink(location.hash);
    open(link?.sources ?? firstExample, link?.settings ?? {});
  } catch {
    open(new Map([[unnamed, ""]]), {});
    notify("This link is cut short, damaged or too large, so its source cannot be shown.");
  }
}

/** A binary that cannot be read leaves the sources as they are. */
function openBinary(woad: Woad, name: string, bytes: ArrayBuffer): void {
  const checked = woad.lift(bytes, { file: name });
  const written = checked.value?.wgsl();
  if (!written?.ok) throw new Error((written ?? checked).messages);
  open(new Map([[`${name.replace(/\.spv$/, "")}.wgsl`, written.value.code]]), {}, checked);
}

async function openFiles(files: File[]): Promise<void> {
  const [first] = files;
  if (!woad || !first) return;
  try {
    const binaries = await Promise.all(files.map(isSpirv));
    if (!binaries.includes(true)) open(await sourcesOf(files), {});
    else if (files.length === 1) openBinary(woad, first.name, await first.arrayBuffer());
    else throw new Error("Open a SPIR-V binary by itself.");
    saveLink();
  } catch (error) {
    notify((error as Error).message);
  }
}

function format(): void {
  const { view, shown } = documents;
  const result = woad?.format(view.state.doc.toString(), { file: shown });
  if (result?.ok) relayOut(view, result.value);
  else notify(`${shown} has a syntax error, so it was left as it is.`);
  view.focus();
}

async function copyLink(): Promise<void> {
  await saveLink();
  const button = byId("share");
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy link"), 1500);
  } catch {
    notify("The browser did not allow copying. The address of this page is the link.");
  }
}

function addControls(): void {
  const tab = ({ id, label }: Output) => {
    const onclick = () => {
      settings.output = id;
      update();
    };
    return element("button", { id: `tab-${id}`, onclick }, label);
  };
  byId("tabs").append(...outputs.map(tab));
  const menu = byId<HTMLSelectElement>("examples");
  menu.append(...Array.from(examples.keys(), (name) => new Option(name)));
  menu.onchange = () => {
    open(examples.get(menu.value) ?? firstExample, {});
    menu.selectedIndex = 0;
    saveLink();
  };
  const picker = byId<HTMLInputElement>("picker");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    openFiles(Array.from(picker.files ?? []));
    picker.value = "";
  };
  byId("add-file").onclick = () => documents.add();
  byId("format").onclick = format;
  byId("share").onclick = copyLink;
  window.onhashchange = openLink;
}

async function start(): Promise<void> {
  addControls();
  woad = await load();
  byId("version").textContent = woad.version;
  await openLink();
}

start().catch((error) => notify(String(error)));
