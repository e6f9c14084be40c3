// From reflection to WebGPU's bind group layouts.
import type {
  Binding,
  Reflection,
  SampleType,
  StorageAccess,
  TexelBufferAccess,
  TexelFormat,
  ViewDimension,
} from "./reflection.js";
import { uint32 } from "./validate.js";

/** It can be used as a `GPUBindGroupLayoutEntry`. */
export interface BindGroupLayoutEntry {
  binding: number;
  visibility: number;
  buffer?: { type: "uniform" | "storage" | "read-only-storage"; minBindingSize: number };
  sampler?: { type: "filtering" | "non-filtering" | "comparison" };
  texture?: { sampleType: SampleType; viewDimension: ViewDimension; multisampled: boolean };
  storageTexture?: { access: StorageAccess; format: TexelFormat; viewDimension: ViewDimension };
  externalTexture?: Record<string, never>;
  /** These two are from proposals for WebGPU. */
  texelBuffer?: { access: TexelBufferAccess; format: TexelFormat };
  bindingArraySize?: number;
}

/** `GPUShaderStage`, which Node does not have. */
const stageBits = { vertex: 1, fragment: 2, compute: 4 };
const bufferTypes = {
  "uniform-buffer": "uniform",
  "storage-buffer": "storage",
  "read-only-storage-buffer": "read-only-storage",
} as const;

/** WebGPU refuses a filtering sampler for a texture of depths or integers. */
function nonFilteringSamplers({ bindings, entry_points }: Reflection): Set<string> {
  const unfilterable = new Set(
    bindings.filter((item) => item.kind === "texture" && item.sample_type !== "float").map((item) => item.name),
  );
  const pairs = entry_points.flatMap((entry) => entry.texture_sampler_pairs);
  return new Set(pairs.filter((pair) => unfilterable.has(pair.texture)).map((pair) => pair.sampler));
}

function resourceOf(item: Binding, nonFiltering: Set<string>): Partial<BindGroupLayoutEntry> {
  switch (item.kind) {
    case "sampler":
      return { sampler: { type: nonFiltering.has(item.name) ? "non-filtering" : "filtering" } };
    case "comparison-sampler":
      return { sampler: { type: "comparison" } };
    case "texture":
      return {
        texture: { sampleType: item.sample_type, viewDimension: item.view_dimension, multisampled: item.multisampled },
      };
    case "storage-texture":
      return { storageTexture: { access: item.access, format: item.format, viewDimension: item.view_dimension } };
    case "external-texture":
      return { externalTexture: {} };
    case "texel-buffer":
      return { texelBuffer: { access: item.access, format: item.format } };
    default:
      return { buffer: { type: bufferTypes[item.kind], minBindingSize: item.min_size } };
  }
}

/** One entry for two variables at one slot, or none if no resource would suit both. */
function merge(a: BindGroupLayoutEntry, b: BindGroupLayoutEntry): BindGroupLayoutEntry | undefined {
  const both = { ...a, visibility: a.visibility | b.visibility };
  if (b.bindingArraySize) both.bindingArraySize = Math.max(a.bindingArraySize ?? 1, b.bindingArraySize);
  if (a.buffer && a.buffer.type === b.buffer?.type) {
    both.buffer = { ...a.buffer, minBindingSize: Math.max(a.buffer.minBindingSize, b.buffer.minBindingSize) };
    return both;
  }
  if (a.sampler && b.sampler && a.sampler.type !== "comparison" && b.sampler.type !== "comparison") {
    return a.sampler.type === b.sampler.type ? both : { ...both, sampler: { type: "non-filtering" } };
  }
  const needs = (entry: BindGroupLayoutEntry) =>
    JSON.stringify({ ...entry, visibility: 0, bindingArraySize: undefined }, (_, value) =>
      value === "unfilterable-float" ? "float" : value,
    );
  if (needs(a) !== needs(b)) return undefined;
  return b.texture?.sampleType === "float" ? { ...both, texture: b.texture } : both;
}

/**
 * The `entries` for `createBindGroupLayout`: those bindings of a group that the reflected entry points use.
 * It throws if they use one slot for two kinds of resource.
 */
export function bindGroupLayoutEntries(reflection: Reflection, group: number): BindGroupLayoutEntry[] {
  if (!Array.isArray(reflection?.bindings)) throw new TypeError("reflection must be the `value` that `reflect` gives");
  uint32(group, "group");
  const nonFiltering = nonFilteringSamplers(reflection);
  const entries = new Map<number, BindGroupLayoutEntry>();
  for (const item of reflection.bindings) {
    if (item.group !== group || item.visibility.length === 0) continue;
    const visibility = item.visibility.reduce((bits, stage) => bits | stageBits[stage], 0);
    const entry: BindGroupLayoutEntry = { binding: item.binding, visibility, ...resourceOf(item, nonFiltering) };
    if (item.array_size > 1) entry.bindingArraySize = item.array_size;
    const earlier = entries.get(item.binding);
    const merged = earlier ? merge(earlier, entry) : entry;
    if (!merged) {
      throw new Error(
        `\`${item.name}\` shares @group(${group}) @binding(${item.binding}) with another kind of resource; ` +
          "reflect with an `entryPoint`",
      );
    }
    entries.set(item.binding, merged);
  }
  return [...entries.values()];
}
