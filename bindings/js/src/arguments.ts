// Options, from what JavaScript gives to the structs of woad.h. layout.cpp pins the order of their words.
import type { Instance } from "./engine.js";
import type {
  CheckOptions,
  ExternalTexture,
  GlslOptions,
  HlslOptions,
  MslOptions,
  PipelineOptions,
  Remap,
  SharedOptions,
  Slot,
  WgslOptions,
} from "./options.js";
import { boolean, cString, type Fields, listOf, objectOf, oneOf, recordOf, scalar, uint32 } from "./validate.js";

export type AnyOptions = PipelineOptions & MslOptions & HlslOptions & GlslOptions & WgslOptions;

/** In the order of `woad_glsl_version`. */
export const glslVersions = ["310es", "460", "vulkan"] as const;

const slot = objectOf<Slot>({ group: uint32, binding: uint32 }, "required");

export const checkFields: Fields<CheckOptions> = {
  file: cString,
  enables: listOf(cString),
  languageFeatures: listOf(cString),
  color: boolean,
};

export const sharedFields: Fields<SharedOptions> = {
  entryPoint: cString,
  overrides: recordOf(scalar),
  remaps: listOf(objectOf<Remap>({ from: slot, to: slot }, "required")),
  externalTextures: listOf(objectOf<ExternalTexture>({ from: slot, plane1: slot, parameters: slot }, "required")),
  depthRangeOffset: uint32,
  robustness: boolean,
  workgroupInit: boolean,
};

const pipelineFields: Fields<PipelineOptions> = {
  ...sharedFields,
  spirvVersion: oneOf(["1.3", "1.4", "1.5", "1.6"]),
  strip: boolean,
  pointSize: boolean,
  vulkanMemoryModel: boolean,
  nativeDemotion: boolean,
  nativeWorkgroupInit: boolean,
  nativeBufferRobustness: boolean,
  nativeImageRobustness: boolean,
  specConstants: boolean,
  debugInfo: boolean,
};

export const validCheckOptions = objectOf(checkFields, "optional");
export const validPipelineOptions = objectOf(pipelineFields, "optional");
export const validOptions = objectOf<CheckOptions & PipelineOptions>({ ...checkFields, ...pipelineFields }, "optional");

export function writeOptionalText(instance: Instance, text: string | undefined): number {
  return text === undefined ? 0 : instance.writeText(text).address;
}

export function writeWithSize(instance: Instance, fields: number[]): number {
  return instance.writeWords([(1 + fields.length) * 4, ...fields]);
}

/** Gives the array's address and its count. */
export function writeList<T>(
  instance: Instance,
  items: readonly T[] | undefined,
  wordsOf: (item: T) => number[],
): number[] {
  return items?.length ? [instance.writeWords(items.flatMap(wordsOf)), items.length] : [0, 0];
}

function writeNames(instance: Instance, names: Iterable<string> | undefined): number {
  return names ? instance.writeWords([...Array.from(names, (name) => instance.writeText(name).address), 0]) : 0;
}

export function writeCheckOptions(instance: Instance, options: CheckOptions): number {
  return writeWithSize(instance, [
    writeOptionalText(instance, options.file),
    writeNames(instance, options.enables),
    writeNames(instance, options.languageFeatures),
  ]);
}

function flagsOf(options: AnyOptions): number {
  // In the order of the bits of `woad_flag`.
  const bits = [
    options.strip,
    options.depthRangeOffset !== undefined,
    options.pointSize === false,
    options.robustness === false,
    options.workgroupInit === false,
    options.vulkanMemoryModel,
    options.nativeDemotion,
    options.nativeWorkgroupInit,
    options.nativeBufferRobustness,
    options.nativeImageRobustness,
    options.specConstants,
    options.debugInfo,
    options.argumentBuffers,
    options.fragmentInputs !== undefined,
    options.minify,
    options.renamePublic,
    options.keepLayouts,
  ];
  return bits.reduce((flags, isSet, bit) => (isSet ? flags | (1 << bit) : flags), 0);
}

function slotWords(...slots: Slot[]): number[] {
  return slots.flatMap(({ group, binding }) => [group, binding]);
}

export function writePipelineOptions(instance: Instance, options: AnyOptions): number {
  const padding = 0;
  const highFlags = 0;
  const minorVersion = Number(options.spirvVersion?.slice("1.".length) ?? 3);
  return writeWithSize(instance, [
    writeOptionalText(instance, options.entryPoint),
    ...writeList(instance, Object.entries(options.overrides ?? {}), ([key, value]) => [
      instance.writeText(key).address,
      padding,
      ...new Uint32Array(Float64Array.of(Number(value)).buffer),
    ]),
    ...writeList(instance, options.remaps, ({ from, to }) => slotWords(from, to)),
    ...writeList(instance, options.externalTextures, ({ from, plane1, parameters }) =>
      slotWords(from, plane1, parameters),
    ),
    flagsOf(options),
    highFlags,
    options.depthRangeOffset ?? 0,
    0x10000 | (minorVersion << 8),
    ...writeList(instance, options.fragmentInputs, (location) => [location]),
    ~(options.sampleMask ?? 0xffffffff),
    glslVersions.indexOf(options.glslVersion ?? "310es"),
    writeNames(instance, options.keep),
  ]);
}
