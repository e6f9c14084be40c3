// Usage: node verdicts.mjs OUT FILE...
// Appends Tint's verdict on each WGSL file to OUT, as a JSON line: {"file": ..., "error": its first error, or null}.
// They do not go to standard output, because Dawn prints warnings there.
import fs from 'node:fs';
import {create} from 'webgpu';

// The device features that allow woad's `enable` directives and texel formats. Dawn's default language extensions are
// exactly woad's, so no toggle is set: `allow_unsafe_apis` would add experimental ones.
const requiredFeatures = [
  'clip-distances',
  'dual-source-blending',
  'primitive-index',
  'shader-f16',
  'subgroup-size-control',
  'subgroups',
  'texture-formats-tier1',
  'texture-formats-tier2',
];

// The null backend needs no GPU. The instance must not be collected while its device is in use.
globalThis.gpu = create(['backend=null']);
const adapter = await globalThis.gpu.requestAdapter();
const device = await adapter.requestDevice({requiredFeatures});

const [out, ...files] = process.argv.slice(2);
for (const file of files) {
  device.pushErrorScope('validation');
  const module = device.createShaderModule({code: fs.readFileSync(file, 'utf8')});
  const [info, failure] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  const error = info.messages.find((message) => message.type === 'error') ?? failure;
  fs.appendFileSync(out, `${JSON.stringify({file, error: error?.message ?? null})}\n`);
}
process.exit(0); // Dawn would keep the event loop alive.
