// A pipeline in another shading language. The keys are those of `woad reflect --target`; docs/targets.md describes them.
import { fieldReaders, type Instance } from "./engine.js";
import type { Slot } from "./options.js";
import type { Stage } from "./reflection.js";

/** Something that the host binds. A string that does not apply is "". */
export interface TargetResource {
  /** "plane1" and "parameters" are of an external texture. "workgroup" and "group" are only in MSL. */
  role: "binding" | "plane1" | "parameters" | "immediate" | "internal" | "workgroup" | "group";
  /** Of the WGSL variable. */
  name: string;
  /** Its `@group` and `@binding`. */
  source: Slot | null;
  /** In OpenGL, the sampler that this texture is combined with. */
  sampler: string;
  sampler_source: Slot | null;
  target_name: string;
  /** Which of the target's tables it is in, such as "buffer" in MSL or "t" in HLSL. */
  kind: string;
  /** The index there. The group is a register space, a descriptor set or an argument buffer. */
  slot: Slot;
  array_size: number;
  /** In bytes, of workgroup memory in MSL. */
  size: number;
}

/** A `u32` that the host writes into the resource whose role is "internal". */
export interface InternalValue {
  /** Such as "buffer_size" or "first_vertex". */
  kind: string;
  /** The WGSL variable that it is about, or "". */
  resource: string;
  /** In bytes. */
  offset: number;
}

export interface TargetEntryPoint {
  name: string;
  target_name: string;
  stage: Stage;
  /** Of a compute shader. */
  workgroup_size: [number, number, number];
  /** What the code declares, which may be less than the source reaches. */
  resources: TargetResource[];
  internal_values: InternalValue[];
  /** Versions, extensions and compiler options, such as "GL_OES_sample_variables". */
  requirements: string[];
}

export interface Translation {
  code: string;
  entry_points: TargetEntryPoint[];
}

const stages: Record<number, Stage> = { 1: "vertex", 2: "fragment", 4: "compute" };

/** Of a `woad_result`. layout.cpp pins the order of their words. */
export function readEntryPoints(instance: Instance, result: number): TargetEntryPoint[] {
  const { word, text, list } = fieldReaders(instance);
  const slot = (struct: number, index: number): Slot => ({
    group: word(struct, index),
    binding: word(struct, index + 1),
  });
  const slotOrNull = (address: number) => (address === 0 ? null : slot(address, 0));
  const resource = (struct: number): TargetResource => ({
    role: text(struct, 0) as TargetResource["role"],
    name: text(struct, 1),
    source: slotOrNull(word(struct, 2)),
    sampler: text(struct, 3),
    sampler_source: slotOrNull(word(struct, 4)),
    target_name: text(struct, 5),
    kind: text(struct, 6),
    slot: slot(struct, 7),
    array_size: word(struct, 9),
    size: word(struct, 10),
  });
  const value = (struct: number) => ({ kind: text(struct, 0), resource: text(struct, 1), offset: word(struct, 2) });
  return list(instance.c.woad_result_translation(result), 0, (struct) => ({
    name: text(struct, 0),
    target_name: text(struct, 1),
    stage: stages[word(struct, 2)] as Stage,
    workgroup_size: [word(struct, 3), word(struct, 4), word(struct, 5)],
    resources: list(struct, 6, resource),
    internal_values: list(struct, 8, value),
    requirements: list(struct, 10, (address) => instance.readText(address)),
  }));
}
