// The interface of the package `woad-full`, which extends that of `woad`.
import { checkFields, glslVersions, sharedFields, validCheckOptions } from "./arguments.js";
import * as calls from "./calls.js";
import { Engine } from "./engine.js";
import { type FormatOptions, format } from "./format.js";
import { type Binary, shaderOfBinary } from "./lift.js";
import type { CheckOptions, GlslOptions, HlslOptions, MslOptions, WgslOptions } from "./options.js";
import { makeProject, type Project as ProjectOf } from "./project.js";
import type { Files } from "./project-files.js";
import type { Result } from "./result.js";
import { readEntryPoints, type Translation } from "./translation.js";
import { boolean, type Fields, listOf, objectOf, oneOf, uint32 } from "./validate.js";
import { compileWasm, type Wasm } from "./wasm.js";
import { minifyFields, type Wgsl, wgsl } from "./wgsl.js";
import * as base from "./woad.js";

export * from "./index.js";
export type { Linked, LinkOptions } from "./project.js";
export type { InternalValue, TargetEntryPoint, TargetResource, Translation } from "./translation.js";
export type { RenamedItem } from "./wgsl.js";
export type { Files, FormatOptions, Wgsl };

export interface TargetOptions {
  msl: MslOptions;
  hlsl: HlslOptions;
  glsl: GlslOptions;
}
export type Target = keyof TargetOptions;

export interface Module extends base.Module {
  /** Makes MSL, HLSL or GLSL. A GLSL file has one entry point, so name it unless the module has no other. */
  translate<T extends Target>(target: T, options?: TargetOptions[T]): Result<Translation>;
  /** Makes one module of plain WGSL, for a browser. */
  wgsl(options?: WgslOptions): Result<Wgsl>;
}

export type Project = ProjectOf<Module>;

export interface Woad extends base.Woad<Module> {
  /** `check`, then `Module.translate`. */
  translate<T extends Target>(
    source: string,
    target: T,
    options?: CheckOptions & TargetOptions[T],
  ): Result<Translation>;
  /** `check`, then `Module.wgsl` with `minify`. */
  minify(source: string, options?: CheckOptions & Omit<WgslOptions, "minify">): Result<Wgsl>;
  /** Lays out WGSL or WESL in woad's one style. It fails only for a syntax error. */
  format(source: string, options?: FormatOptions): Result<string>;
  /** For shaders in WESL, which adds imports and conditions to WGSL. */
  project(files: Files): Project;
  /** Reads SPIR-V for Vulkan. The module's source is the WGSL that it becomes, which `Module.wgsl` gives. */
  lift(binary: Binary, options?: CheckOptions): Result<Module>;
}

const fields: { [T in Target]: Fields<TargetOptions[T]> } = {
  msl: { ...sharedFields, pointSize: boolean, argumentBuffers: boolean, sampleMask: uint32 },
  hlsl: { ...sharedFields, fragmentInputs: listOf(uint32) },
  glsl: { ...sharedFields, pointSize: boolean, glslVersion: oneOf(glslVersions) },
};
const validTarget = oneOf(Object.keys(fields) as Target[]);
const validWgslOptions = objectOf<WgslOptions>({ ...minifyFields, minify: boolean }, "optional");
const validMinifyOptions = objectOf<object>({ ...checkFields, ...minifyFields }, "optional");

function formatOf(target: Target): calls.Format<Translation> {
  return {
    make: (c, module, options) => c[`woad_to_${target}`](module, options),
    read: (instance, address, size, result) => ({
      code: instance.readText(address, size),
      entry_points: readEntryPoints(instance, result),
    }),
  };
}

function makeModule(engine: Engine, shader: calls.Shader): Module {
  const make = <T>(format: calls.Format<T>, options: object) =>
    engine.run((instance) => calls.compile(instance, shader, format, options));
  return {
    ...base.makeModule(engine, shader),
    translate(target, options: unknown = {}) {
      const valid = objectOf<object>(fields[validTarget(target, "target")], "optional");
      return make(formatOf(target), valid(options, "options"));
    },
    wgsl: (options = {}) => make(wgsl, validWgslOptions(options, "options")),
  };
}

/**
 * Loads the compiler. Everything after that is synchronous.
 * @param wasm The address or the content of `woad-full/woad.wasm`, if that file is not beside this one.
 */
export async function load(wasm?: Wasm): Promise<Woad> {
  const engine = new Engine(await compileWasm(wasm));
  if (!engine.run(({ c }) => "woad_to_msl" in c)) throw new TypeError("this woad.wasm is not that of woad-full");
  return {
    ...base.makeWoad(engine, makeModule),
    translate(source, target, options: unknown = {}) {
      const valid = objectOf<object>({ ...checkFields, ...fields[validTarget(target, "target")] }, "optional");
      return base.checkAndCompile(engine, source, formatOf(target), valid(options, "options"));
    },
    minify: (source, options = {}) =>
      base.checkAndCompile(engine, source, wgsl, { ...validMinifyOptions(options, "options"), minify: true }),
    format: (source, options) => format(engine, source, options),
    project: (files) => makeProject(engine, makeModule, files),
    lift: (binary, options = {}) =>
      base.check(engine, shaderOfBinary(binary, validCheckOptions(options, "options")), makeModule),
  };
}
