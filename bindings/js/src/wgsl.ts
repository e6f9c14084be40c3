// Plain WGSL, for a browser. layout.cpp pins the order of the words.
import { sharedFields } from "./arguments.js";
import type { Format } from "./calls.js";
import { fieldReaders, readEach } from "./engine.js";
import type { WgslOptions } from "./options.js";
import { boolean, cString, type Fields, listOf } from "./validate.js";

/** A name that the host uses, and that `renamePublic` has changed. */
export interface RenamedItem {
  kind: "entry_point" | "override" | "binding";
  name: string;
  new_name: string;
}

export interface Wgsl {
  code: string;
  /** In source order. */
  renamed: RenamedItem[];
}

const { entryPoint, overrides, remaps } = sharedFields;

export const minifyFields: Fields<Omit<WgslOptions, "minify">> = {
  entryPoint,
  overrides,
  remaps,
  renamePublic: boolean,
  keepLayouts: boolean,
  keep: listOf(cString),
};

export const wgsl: Format<Wgsl> = {
  make: (c, module, options) => c.woad_to_wgsl(module, options),
  read(instance, address, size, result) {
    const { text } = fieldReaders(instance);
    const renamed = readEach(instance.c.woad_result_renamed, result, (struct) => ({
      kind: text(struct, 0) as RenamedItem["kind"],
      name: text(struct, 1),
      new_name: text(struct, 2),
    }));
    return { code: instance.readText(address, size), renamed };
  },
};
