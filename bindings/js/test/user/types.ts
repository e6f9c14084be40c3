// Only type-checked.
import { bindGroupLayoutEntries, type Diagnostic, load, type Module } from "woad";

declare const device: GPUDevice;
declare const source: string;

const woad = await load();
const checked = woad.check(source, { languageFeatures: navigator.gpu.wgslLanguageFeatures });
// @ts-expect-error: it may have failed.
checked.value.compile();
if (!checked.ok) throw new Error(checked.messages);

const module: Module = checked.value;
export const first: Diagnostic | undefined = checked.diagnostics[0];
export const blob = new Blob([module.compile({ overrides: { radius: 2, 7: true } }).value ?? ""]);
// @ts-expect-error: there is no such option.
module.compile({ entry: "main" });
// @ts-expect-error: there is no such language.
module.hostStructs("go");

const { value: reflection } = module.reflect({ entryPoint: undefined });
if (reflection) {
  device.createBindGroupLayout({ entries: bindGroupLayoutEntries(reflection, 0) });
  for (const binding of reflection.bindings) {
    if (binding.kind === "uniform-buffer") device.createBuffer({ size: binding.min_size, usage: 0 });
    // @ts-expect-error: only a buffer has a size.
    if (binding.kind === "sampler") binding.min_size;
  }
}
