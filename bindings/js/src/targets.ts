// The interface of the package `woad-targets`: that of `woad`, and `translate`.
import { checkFields, glslVersions, sharedFields } from "./arguments.js";
import * as calls from "./calls.js";
import { Engine } from "./engine.js";
import type { CheckOptions, GlslOptions, HlslOptions, MslOptions } from "./options.js";
import type { Result } from "./result.js";
import { readEntryPoints, type Translation } from "./translation.js";
import { boolean, type Fields, listOf, objectOf, oneOf, string, uint32 } from "./validate.js";
import { compileWasm, type Wasm } from "./wasm.js";
import * as base from "./woad.js";

export * from "./index.js";
export type { InternalValue, TargetEntryPoint, TargetResource, Translation } from "./translation.js";

export interface TargetOptions {
  msl: MslOptions;
  hlsl: HlslOptions;
  glsl: GlslOptions;
}
export type Target = keyof TargetOptions;

export interface Module extends base.Module {
  /** Makes MSL, HLSL or GLSL. A GLSL file has one entry point, so name it unless the module has no other. */
  translate<T extends Target>(target: T, options?: TargetOptions[T]): Result<Translation>;
}

export interface Woad extends base.Woad<Module> {
  /** `check`, then `Module.translate`. */
  translate<T extends Target>(
    source: string,
    target: T,
    options?: CheckOptions & TargetOptions[T],
  ): Result<Translation>;
}

const fields: { [T in Target]: Fields<TargetOptions[T]> } = {
  msl: { ...sharedFields, pointSize: boolean, argumentBuffers: boolean, sampleMask: uint32 },
  hlsl: { ...sharedFields, fragmentInputs: listOf(uint32) },
  glsl: { ...sharedFields, pointSize: boolean, glslVersion: oneOf(glslVersions) },
};
const validTarget = oneOf(Object.keys(fields) as Target[]);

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
  return {
    ...base.makeModule(engine, shader),
    translate(target, given: unknown = {}) {
      const valid = objectOf<object>(fields[validTarget(target, "target")], "optional");
      const options = valid(given, "options");
      return engine.run((instance) => calls.compile(instance, shader, formatOf(target), options));
    },
  };
}

/**
 * Loads the compiler. Everything after that is synchronous.
 * @param wasm The address or the content of `woad-targets/woad.wasm`, if that file is not beside this one.
 */
export async function load(wasm?: Wasm): Promise<Woad> {
  const engine = new Engine(await compileWasm(wasm));
  if (!engine.run(({ c }) => "woad_to_msl" in c)) throw new TypeError("this woad.wasm is not that of woad-targets");
  return {
    ...base.makeWoad(engine, makeModule),
    translate(source, target, given: unknown = {}) {
      const valid = objectOf<object>({ ...checkFields, ...fields[validTarget(target, "target")] }, "optional");
      const shader = { source: string(source, "source"), options: valid(given, "options") };
      return engine.run((instance) => calls.checkAndCompile(instance, shader, formatOf(target), shader.options));
    },
  };
}
