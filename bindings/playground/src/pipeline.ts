// The controls for the entry point, the overrides and the other options.
import type { Module, Override, SharedOptions } from "woad-full";
import { byId, element } from "./dom.ts";
import { glslVersions, type Settings, switches } from "./link.ts";
import type { Output } from "./outputs.ts";

const entryPoints = byId<HTMLSelectElement>("entry-point");
const fields = byId("overrides");

/** A number may have WGSL's suffix. Other text gives NaN, which woad reports at the override's declaration. */
function parseValue(text: string): number | boolean {
  if (text === "true" || text === "false") return text === "true";
  return Number(text.replace(/^0x/i.test(text) ? /(?<=.)[iu]$/ : /(?<=.)[iufh]$/, ""));
}

function showOverrides(overrides: Override[], settings: Settings, onChange: () => void): void {
  // Fields that are made anew lose the focus.
  const key = JSON.stringify(overrides.map(({ name, type }) => [name, type]));
  if (fields.dataset.key !== key) {
    fields.dataset.key = key;
    const field = ({ name, type }: Override) =>
      element(
        "label",
        {},
        element("code", { title: type }, name),
        element("input", { name, spellcheck: false, autocomplete: "off" }),
      );
    fields.replaceChildren(...overrides.map(field));
  }
  fields.querySelectorAll("input").forEach((input, index) => {
    const { name, type, value, has_default } = overrides[index] as Override;
    const shown = type === "f32" && typeof value === "number" ? Number(value.toPrecision(7)) : value;
    input.placeholder = String(shown ?? (has_default ? "default" : type));
    if (input !== document.activeElement) input.value = settings.overrides.get(name) ?? "";
    input.oninput = () => {
      if (input.value.trim()) settings.overrides.set(name, input.value.trim());
      else settings.overrides.delete(name);
      onChange();
    };
  });
}

export function showSwitches(settings: Settings, onChange: () => void): void {
  for (const name of switches) {
    const box = byId<HTMLInputElement>(name);
    box.checked = settings.switches.has(name);
    box.onchange = () => {
      if (box.checked) settings.switches.add(name);
      else settings.switches.delete(name);
      onChange();
    };
  }
  const versions = byId<HTMLSelectElement>("glsl-version");
  versions.replaceChildren(...glslVersions.map((name) => new Option(name)));
  versions.value = settings.glslVersion;
  versions.onchange = () => {
    settings.glslVersion = versions.value as Settings["glslVersion"];
    onChange();
  };
}

export function showControlsFor(target: Output["target"]): void {
  for (const label of byId("pipeline").querySelectorAll<HTMLElement>("[data-for]")) {
    label.hidden = !label.dataset.for?.split(" ").includes(target ?? "spirv");
  }
}

export function clearPipeline(): void {
  entryPoints.replaceChildren(new Option("all", ""));
  fields.replaceChildren();
  delete fields.dataset.key;
}

/** Fits the controls to a module, and gives the options that they then stand for. */
export function showPipeline(
  module: Module,
  target: Output["target"],
  settings: Settings,
  onChange: () => void,
): Pick<SharedOptions, "entryPoint" | "overrides"> {
  const { entry_points = [], overrides = [] } = module.reflect().value ?? {};
  const needsOne = target === "glsl";
  const chosen =
    entry_points.find(({ name }) => name === settings.entryPoint) ?? (needsOne ? entry_points[0] : undefined);
  entryPoints.replaceChildren(
    ...(needsOne ? [] : [new Option("all", "")]),
    ...entry_points.map(({ name, stage }) => new Option(`${name} (${stage})`, name)),
  );
  entryPoints.value = chosen?.name ?? "";
  entryPoints.onchange = () => {
    settings.entryPoint = entryPoints.value;
    onChange();
  };
  const reached = chosen?.overrides ?? overrides;
  showOverrides(reached, settings, onChange);
  const given = reached.flatMap(({ name }) => {
    const text = settings.overrides.get(name);
    return text === undefined ? [] : [[name, parseValue(text)] as const];
  });
  return { entryPoint: chosen?.name, overrides: Object.fromEntries(given) };
}
