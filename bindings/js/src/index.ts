// The interface of the package `woad`.
import { Engine } from "./engine.js";
import { compileWasm, type Wasm } from "./wasm.js";
import { makeModule, makeWoad, type Woad } from "./woad.js";

export * from "./layout.js";
export type * from "./options.js";
export type * from "./reflection.js";
export type * from "./result.js";
export type { Module, Woad } from "./woad.js";

/**
 * Loads the compiler. Everything after that is synchronous.
 * @param wasm The address or the content of `woad/woad.wasm`, if that file is not beside this one.
 */
export async function load(wasm?: Wasm): Promise<Woad> {
  return makeWoad(new Engine(await compileWasm(wasm)), makeModule);
}
