// The calls of woad.h that do the work.
import { type AnyOptions, writeCheckOptions, writePipelineOptions } from "./arguments.js";
import { readDiagnostics } from "./diagnostics.js";
import type { Instance } from "./engine.js";
import type { CheckOptions, HostLanguage } from "./options.js";
import type { Reflection } from "./reflection.js";
import type { Result } from "./result.js";

/** What it takes to report on some input. */
export interface Input {
  color: boolean | undefined;
  /** Undefined for a text that the caller did not give. */
  textOf(file: string): string | undefined;
}

/** All that it takes to check a module again, once the instance has let it go. */
export interface Shader extends Input {
  /** Makes the call of C that sets `*out` to the module. `length` stands for the memory that this holds. */
  check(instance: Instance, out: number): { result: number; length: number };
}

export function shaderOf(source: string, options: CheckOptions): Shader {
  return {
    color: options.color,
    textOf: () => source,
    check(instance, out) {
      const { address, size } = instance.writeText(source);
      const result = instance.c.woad_check(address, size, writeCheckOptions(instance, options), out);
      return { result, length: source.length };
    },
  };
}

/** A call that makes something from a module, and how to read its output. */
export interface Format<T> {
  make(c: Instance["c"], module: number, options: number): number;
  read(instance: Instance, address: number, size: number, result: number): T;
}

export const readText: Format<string>["read"] = (instance, address, size) => instance.readText(address, size);

/** `format` is a `woad_format`. */
function reflectAs(format: number): Format<unknown>["make"] {
  return (c, module, options) => c.woad_reflect_as(module, format, options);
}

export const none: Format<undefined> = {
  make: (c, module, options) => c.woad_check_pipeline(module, options),
  read: () => undefined,
};
export const spirv: Format<Uint32Array<ArrayBuffer>> = {
  make: (c, module, options) => c.woad_to_spirv(module, options),
  read: (instance, address, size) => instance.readWords(address, size / 4),
};
export const ir: Format<string> = { make: (c, module, options) => c.woad_to_ir(module, options), read: readText };
export const reflection: Format<Reflection> = {
  make: reflectAs(0),
  read: (instance, address, size) => JSON.parse(instance.readText(address, size)),
};
export const hostFormats: Record<HostLanguage, Format<string>> = {
  c: { make: reflectAs(1), read: readText },
  rust: { make: reflectAs(2), read: readText },
  typescript: { make: reflectAs(3), read: readText },
};

/** Copies a `woad_result`, and frees it. */
export function take<T>(instance: Instance, result: number, input: Input, format: Pick<Format<T>, "read">): Result<T> {
  const { c } = instance;
  const diagnostics = readDiagnostics(instance, result, input.textOf);
  const style = input.color ? 1 : 0;
  const messages = diagnostics.length === 0 ? "" : instance.readText(c.woad_result_messages(result, style));
  const read = () => format.read(instance, c.woad_result_data(result), c.woad_result_size(result), result);
  const taken: Result<T> = c.woad_result_ok(result)
    ? { ok: true, value: read(), diagnostics, messages }
    : { ok: false, value: undefined, diagnostics, messages };
  c.woad_result_free(result);
  return taken;
}

/** On success the instance's cache holds the module. */
export function check(instance: Instance, shader: Shader): Result<undefined> {
  const out = instance.writeWords([0]);
  const { result, length } = shader.check(instance, out);
  const module = instance.readWord(out);
  if (module !== 0) instance.modules.add(shader, module, length);
  return take(instance, result, shader, none);
}

export function compile<T>(instance: Instance, shader: Shader, format: Format<T>, options: AnyOptions): Result<T> {
  if (instance.modules.find(shader) === undefined) check(instance, shader);
  const module = instance.modules.find(shader) as number;
  const result = format.make(instance.c, module, writePipelineOptions(instance, options));
  return take(instance, result, shader, format);
}

export function checkAndCompile<T>(
  instance: Instance,
  shader: Shader,
  format: Format<T>,
  options: AnyOptions,
): Result<T> {
  const checked = check(instance, shader);
  if (!checked.ok) return checked;
  const compiled = compile(instance, shader, format, options);
  instance.modules.remove(shader);
  return {
    ...compiled,
    diagnostics: [...checked.diagnostics, ...compiled.diagnostics],
    messages: checked.messages + compiled.messages,
  };
}
