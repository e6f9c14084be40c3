// SPIR-V as a shader to check.
import { writeCheckOptions } from "./arguments.js";
import type { Shader } from "./calls.js";
import type { CheckOptions } from "./options.js";
import { expect, kindOf } from "./validate.js";

export type Binary = ArrayBuffer | ArrayBufferView;

const validBinary = expect<Binary>(
  "an ArrayBuffer or a typed array",
  (value) => ArrayBuffer.isView(value) || kindOf(value) === "ArrayBuffer",
);

export function shaderOfBinary(given: unknown, options: CheckOptions): Shader {
  const binary = validBinary(given, "binary");
  const view = ArrayBuffer.isView(binary)
    ? new Uint8Array(binary.buffer, binary.byteOffset, binary.byteLength)
    : new Uint8Array(binary);
  // The caller may reuse its buffer.
  const bytes = view.slice();
  return {
    color: options.color,
    textOf: () => undefined,
    check(instance, out) {
      const address = instance.writeBytes(bytes);
      const result = instance.c.woad_lift_spirv(address, bytes.length, writeCheckOptions(instance, options), out);
      return { result, length: bytes.length };
    },
  };
}
