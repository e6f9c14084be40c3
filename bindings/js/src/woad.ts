// The objects that both packages give.
import { type AnyOptions, validCheckOptions, validOptions, validPipelineOptions } from "./arguments.js";
import * as calls from "./calls.js";
import type { Engine } from "./engine.js";
import type { CheckOptions, HostLanguage, PipelineOptions } from "./options.js";
import type { Reflection } from "./reflection.js";
import type { Result } from "./result.js";
import { oneOf, string } from "./validate.js";

/** A checked module, from which to make any number of pipelines. It needs no freeing. */
export interface Module {
  /** Makes SPIR-V. */
  compile(options?: PipelineOptions): Result<Uint32Array<ArrayBuffer>>;
  /** Describes what `compile` makes with the same options. Overrides may lack values. */
  reflect(options?: PipelineOptions): Result<Reflection>;
  /** A source file that declares the module's structs, with WGSL's layout. */
  hostStructs(language: HostLanguage, options?: PipelineOptions): Result<string>;
  /** The errors that creating this pipeline would give, without making its code. */
  checkPipeline(options?: PipelineOptions): Result<undefined>;
  /** The compiler's own form of the pipeline, for people to read. Its syntax is not stable. */
  ir(options?: PipelineOptions): Result<string>;
}

export interface Woad<Checked = Module> {
  /** Such as "0.1.0". */
  readonly version: string;
  /** Gives the errors of creating a shader module, or the module. */
  check(source: string, options?: CheckOptions): Result<Checked>;
  /** `check`, then `Module.compile`. */
  compile(source: string, options?: CheckOptions & PipelineOptions): Result<Uint32Array<ArrayBuffer>>;
  /** `check`, then `Module.reflect`. */
  reflect(source: string, options?: CheckOptions & PipelineOptions): Result<Reflection>;
  /** `check`, then `Module.hostStructs`. */
  hostStructs(source: string, language: HostLanguage, options?: CheckOptions & PipelineOptions): Result<string>;
}

const hostLanguage = oneOf(Object.keys(calls.hostFormats) as HostLanguage[]);

function hostFormat(language: unknown): calls.Format<string> {
  return calls.hostFormats[hostLanguage(language, "language")];
}

export function makeModule(engine: Engine, shader: calls.Shader): Module {
  const make = <T>(format: calls.Format<T>, given: unknown = {}) => {
    const options = validPipelineOptions(given, "options");
    return engine.run((instance) => calls.compile(instance, shader, format, options));
  };
  return {
    compile: (options) => make(calls.spirv, options),
    reflect: (options) => make(calls.reflection, options),
    hostStructs: (language, options) => make(hostFormat(language), options),
    checkPipeline: (options) => make(calls.none, options),
    ir: (options) => make(calls.ir, options),
  };
}

/** Gives what `moduleOf` makes of a shader that has no errors. */
export function check<Checked>(
  engine: Engine,
  shader: calls.Shader,
  moduleOf: (engine: Engine, shader: calls.Shader) => Checked,
): Result<Checked> {
  const result = engine.run((instance) => calls.check(instance, shader));
  return result.ok ? { ...result, value: moduleOf(engine, shader) } : result;
}

/** Both steps in one call. */
export function checkAndCompile<T>(
  engine: Engine,
  source: unknown,
  format: calls.Format<T>,
  options: CheckOptions & AnyOptions,
): Result<T> {
  const shader = calls.shaderOf(string(source, "source"), options);
  return engine.run((instance) => calls.checkAndCompile(instance, shader, format, options));
}

export function makeWoad<Checked>(
  engine: Engine,
  moduleOf: (engine: Engine, shader: calls.Shader) => Checked,
): Woad<Checked> {
  const make = <T>(source: unknown, format: calls.Format<T>, options: unknown = {}) =>
    checkAndCompile(engine, source, format, validOptions(options, "options"));
  return {
    version: engine.run((instance) => instance.readText(instance.c.woad_version())),
    check: (source, options = {}) =>
      check(engine, calls.shaderOf(string(source, "source"), validCheckOptions(options, "options")), moduleOf),
    compile: (source, options) => make(source, calls.spirv, options),
    reflect: (source, options) => make(source, calls.reflection, options),
    hostStructs: (source, language, options) => make(source, hostFormat(language), options),
  };
}
