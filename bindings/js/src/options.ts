// The options that callers give. The defaults are safe, and need no optional Vulkan feature.

export interface CheckOptions {
  /** Only labels diagnostics and debug information. The default is "shader.wgsl". */
  file?: string | undefined;
  /** The names that `enable` may have, such as "f16". The default is all that woad has. */
  enables?: Iterable<string> | undefined;
  /** The language extensions that may be used, as in `navigator.gpu.wgslLanguageFeatures`. The default is all. */
  languageFeatures?: Iterable<string> | undefined;
  /** Colours `messages` with ANSI escapes, for this module and its pipelines. */
  color?: boolean | undefined;
}

/** `@group` and `@binding`; in Vulkan, a descriptor set and a binding. */
export interface Slot {
  group: number;
  binding: number;
}

export interface Remap {
  from: Slot;
  to: Slot;
}

/** Where the two further bindings of a `texture_external` go. They are not remapped. */
export interface ExternalTexture {
  from: Slot;
  plane1: Slot;
  parameters: Slot;
}

/** Of a pipeline in any language. */
export interface SharedOptions {
  /** The default is all of them. */
  entryPoint?: string | undefined;
  /** By name or by `@id`, like WebGPU's `constants`. */
  overrides?: Readonly<Record<string, number | boolean>> | undefined;
  remaps?: readonly Remap[] | undefined;
  externalTextures?: readonly ExternalTexture[] | undefined;
  /** Clamps `frag_depth` between two f32 of the immediate data, at this offset in bytes. */
  depthRangeOffset?: number | undefined;
  /** Bounds checks and loop termination. On by default; turn it off only for trusted shaders. */
  robustness?: boolean | undefined;
  /** Zeroed workgroup memory. On by default; turn it off only for trusted shaders. */
  workgroupInit?: boolean | undefined;
}

/** For SPIR-V. */
export interface PipelineOptions extends SharedOptions {
  /** The default is "1.3", for Vulkan 1.1. */
  spirvVersion?: "1.3" | "1.4" | "1.5" | "1.6" | undefined;
  /** Leaves out source names. */
  strip?: boolean | undefined;
  /** A vertex stage writes `PointSize`, which only a pipeline that draws points needs. On by default. */
  pointSize?: boolean | undefined;
  /** Needs the device features `vulkanMemoryModel` and `vulkanMemoryModelDeviceScope`. */
  vulkanMemoryModel?: boolean | undefined;
  /** Needs the device feature `shaderDemoteToHelperInvocation`. Always used from SPIR-V 1.6. */
  nativeDemotion?: boolean | undefined;
  /** Needs the device feature `shaderZeroInitializeWorkgroupMemory`. */
  nativeWorkgroupInit?: boolean | undefined;
  /** Needs the device feature `robustBufferAccess2`. */
  nativeBufferRobustness?: boolean | undefined;
  /** Needs the device feature `robustImageAccess2`. */
  nativeImageRobustness?: boolean | undefined;
  /** An override that is given no value stays open, as a specialization constant with its `spec_id`. */
  specConstants?: boolean | undefined;
  /** The source, lines, scopes and variables. Needs `VK_KHR_shader_non_semantic_info`. Not with `strip`. */
  debugInfo?: boolean | undefined;
}

/** This and the next three are for the package woad-full. */
export interface MslOptions extends SharedOptions, Pick<PipelineOptions, "pointSize"> {
  /** Each group is one argument buffer. */
  argumentBuffers?: boolean | undefined;
  /** The pipeline's, which Metal leaves to the fragment shader. */
  sampleMask?: number | undefined;
}

export interface HlslOptions extends SharedOptions {
  /** The locations that the fragment shader declares. The vertex shader's others are dropped. */
  fragmentInputs?: readonly number[] | undefined;
}

export interface GlslOptions extends SharedOptions, Pick<PipelineOptions, "pointSize"> {
  /** The default is "310es". */
  glslVersion?: "310es" | "460" | "vulkan" | undefined;
}

export interface WgslOptions extends Pick<SharedOptions, "entryPoint" | "overrides" | "remaps"> {
  /** Drops dead code, and shortens names, literals and space. The rest need this. */
  minify?: boolean | undefined;
  /** Also shortens the names of entry points, overrides and bindings. */
  renamePublic?: boolean | undefined;
  /** Keeps the names of the structs that buffers hold, and of their members. */
  keepLayouts?: boolean | undefined;
  /** Module-scope declarations that stay, under their own names. */
  keep?: Iterable<string> | undefined;
}

export type HostLanguage = "c" | "rust" | "typescript";
