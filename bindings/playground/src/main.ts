// Wires the page together.
import { type Diagnostic, load, type Woad } from "woad-targets";
import { byId, download, element } from "./dom.ts";
import { createEditor, createViewer, replaceText } from "./editors.ts";
import { examples, firstExample } from "./examples.ts";
import { defaultPipeline, readLink, type Settings, writeLink } from "./link.ts";
import { type Output, outputs, type Product } from "./outputs.ts";
import { clearPipeline, showControlsFor, showPipeline, showSwitches } from "./pipeline.ts";
import { showProblems } from "./problems.ts";

const typingPause = 120;
const settings: Settings = { output: "", ...defaultPipeline() };
const editor = createEditor(byId("editor"), updateSoon);
const showText = createViewer(byId("viewer"));
let woad: Woad | undefined;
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
  const save = async () => history.replaceState(null, "", await writeLink(editor.state.doc.toString(), settings));
  links = links.then(save).catch((error) => notify(`The link is out of date: ${error}`));
  return links;
}

function refresh(): void {
  clearTimeout(timer);
  if (!woad) return;
  const output = outputs.find(({ id }) => id === settings.output) ?? outputs[0];
  settings.output = output.id;
  showControlsFor(output.target);
  try {
    const checked = woad.check(editor.state.doc.toString());
    const module = checked.value;
    const made = module && output.make(module, showPipeline(module, output.target, settings, updateSoon), settings);
    const diagnostics = [...checked.diagnostics, ...(made?.diagnostics ?? [])];
    summarize(diagnostics);
    showProblems(editor, byId("problems"), diagnostics);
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

function open(source: string, chosen: Partial<Settings>): void {
  Object.assign(settings, defaultPipeline(), chosen);
  delete byId("viewer").dataset.output;
  clearPipeline();
  showSwitches(settings, update);
  replaceText(editor, source);
  refresh();
}

async function openLink(): Promise<void> {
  try {
    const link = await readLink(location.hash);
    open(link?.source ?? firstExample, link?.settings ?? {});
  } catch {
    open("", {});
    notify("This link is cut short, damaged or too large, so its source cannot be shown.");
  }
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
    open(examples.get(menu.value) ?? "", {});
    menu.selectedIndex = 0;
    saveLink();
  };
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
