// The JSON of `woad reflect`, key for key. docs/reflection.md describes it.
import type { Slot } from "./options.js";

export type Stage = "vertex" | "fragment" | "compute";
export type SampleType = "float" | "unfilterable-float" | "depth" | "sint" | "uint";
export type ViewDimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";
export type StorageAccess = "write-only" | "read-only" | "read-write";
export type TexelBufferAccess = "read-only" | "read-write";
export type TexelFormat =
  | `${"r" | "rg" | "rgba"}${"8" | "16"}${"unorm" | "snorm"}`
  | `${"r" | "rg" | "rgba"}${"8" | "16" | "32"}${"uint" | "sint"}`
  | `${"r" | "rg" | "rgba"}${"16" | "32"}float`
  | "bgra8unorm"
  | "rgb10a2uint"
  | "rgb10a2unorm"
  | "rg11b10ufloat";

export interface Parameter {
  name: string;
  /** As WGSL spells it without aliases. */
  type: string;
  /** In `Reflection.types`. */
  type_index: number;
}

interface Place {
  line: number;
  /** Only in a module that was linked from several. */
  file?: string;
}

export interface Declaration extends Parameter, Place {}

export interface Member extends Parameter {
  offset: number;
  size: number;
  align: number;
}

/** In bytes, in WGSL's memory layout. An array whose count is not known is taken to have one element. */
interface Layout {
  size: number;
  align: number;
  runtime_sized: boolean;
  host_shareable: boolean;
}

/** Of a vector or a subgroup matrix, its component; of a matrix, its column; of any other, what it holds. */
interface HasElement {
  element: string;
  element_index: number;
}

export type Type = { name: string } & (
  | ({ kind: "scalar" } & Layout)
  | ({ kind: "vector" | "matrix"; count: number; stride: number } & Layout & HasElement)
  | ({ kind: "atomic" } & Layout & HasElement)
  | ({ kind: "array"; count: number | null; stride: number } & Layout & HasElement)
  | ({ kind: "struct"; members: Member[] } & Layout & Partial<Place>)
  | ({ kind: "buffer"; count: number | null } & Layout)
  | ({ kind: "pointer" | "subgroup-matrix" } & HasElement)
  | ({ kind: "binding-array"; count: number } & HasElement)
  | { kind: "sampler" | "texture" }
);

interface Resource extends Declaration, Slot {
  /** The stages that use it. */
  visibility: Stage[];
  /** Its slot in the SPIR-V; for an external texture, those of plane 0, plane 1 and the parameters. */
  targets: Slot[];
  /** The number of descriptors: more than 1 only for a `binding_array`, whose elements the other fields describe. */
  array_size: number;
  /** Of a texture and a sampler that were one combined image-sampler in SPIR-V: its slot, which the texture keeps. */
  split_from?: Slot;
}

interface TextureResource extends Resource {
  /** Those that it is passed to, such as "textureNumLevels". */
  texture_functions: string[];
}

export type Binding =
  | (Resource & { kind: "uniform-buffer" | "storage-buffer" | "read-only-storage-buffer"; min_size: number })
  | (Resource & { kind: "sampler" })
  | (Resource & { kind: "comparison-sampler" })
  | (TextureResource & {
      kind: "texture";
      sample_type: SampleType;
      view_dimension: ViewDimension;
      multisampled: boolean;
    })
  | (TextureResource & {
      kind: "storage-texture";
      view_dimension: ViewDimension;
      access: StorageAccess;
      format: TexelFormat;
    })
  | (TextureResource & { kind: "external-texture" })
  | (TextureResource & { kind: "texel-buffer"; access: TexelBufferAccess; format: TexelFormat });

/** An input or output. A struct gives one for each member. */
export interface Variable extends Parameter {
  builtin?: string;
  location?: number;
  blend_src?: number;
  interpolation?: "perspective" | "linear" | "flat";
  sampling?: "center" | "centroid" | "sample" | "first" | "either";
  invariant?: true;
}

export interface Override extends Declaration {
  id: number | null;
  /** Its `SpecId` if it stays open: its `@id`, or else a number that no other has. */
  spec_id: number;
  has_default: boolean;
  /** The one that is given, or else its default, if that can be worked out. */
  value: number | boolean | null;
}

export type ComponentType = "f32" | "f16" | "u32" | "i32" | "u8" | "i8";

/** One of the device's configurations must match this. Null matches any. */
export interface SubgroupMatrixConfig {
  /** Of the left and right matrices. */
  component_type: ComponentType | null;
  result_component_type: ComponentType | null;
  /** The left matrix has m rows and k columns, and the right one k rows and n columns. */
  m: number | null;
  n: number | null;
  k: number | null;
}

/** All of it is what the entry point reaches in the source, dead code included. */
export interface EntryPoint extends Place {
  name: string;
  stage: Stage;
  /** This and the next two are null if they do not apply, or depend on an override that has no valid value. */
  workgroup_size: [number, number, number] | null;
  workgroup_memory: number | null;
  subgroup_size: number | null;
  inputs: Variable[];
  outputs: Variable[];
  overrides: Override[];
  bindings: Binding[];
  /** Names of bindings. */
  texture_sampler_pairs: { texture: string; sampler: string }[];
  immediate: Declaration | null;
  /** In bytes, with the depth range. */
  immediate_size: number;
  builtin_functions: string[];
  vulkan_features: string[];
  subgroup_matrix_configs: SubgroupMatrixConfig[];
}

/** An abstract integer beyond 2^53 is rounded. */
export type ConstantValue = number | boolean | ConstantValue[];

export interface Constant extends Declaration {
  /** Null if it has too many scalars. */
  value: ConstantValue | null;
}

export interface FunctionDeclaration extends Place {
  name: string;
  parameters: Parameter[];
  result: string | null;
  result_index: number | null;
  /** These three name what its own body uses. */
  calls: string[];
  bindings: string[];
  overrides: string[];
  used: boolean;
}

export interface Reflection {
  version: 1;
  entry_points: EntryPoint[];
  /** This and the rest have all of the module's. What they say of uses is about `entry_points`. */
  bindings: Binding[];
  overrides: Override[];
  immediates: Declaration[];
  constants: Constant[];
  aliases: Declaration[];
  functions: FunctionDeclaration[];
  types: Type[];
  enables: string[];
  requires: string[];
}
