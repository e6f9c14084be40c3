// Formatting, which needs no module. layout.cpp pins the order of the options' words.
import { writeOptionalText, writeWithSize } from "./arguments.js";
import { readText, take } from "./calls.js";
import type { Engine } from "./engine.js";
import type { CheckOptions } from "./options.js";
import type { Result } from "./result.js";
import { boolean, cString, objectOf, oneOf, string } from "./validate.js";

/** In the order of `woad_language`. */
const languages = ["wgsl", "wesl"] as const;

export interface FormatOptions extends Pick<CheckOptions, "file" | "color"> {
  /** The default is "wgsl" if `file` ends in `.wgsl`, and otherwise "wesl", which takes WGSL too. */
  language?: (typeof languages)[number] | undefined;
}

const validOptions = objectOf<FormatOptions>({ file: cString, color: boolean, language: oneOf(languages) }, "optional");

export function format(engine: Engine, text: unknown, given: unknown = {}): Result<string> {
  const source = string(text, "source");
  const { file, color, language = file?.endsWith(".wgsl") ? "wgsl" : "wesl" } = validOptions(given, "options");
  return engine.run((instance) => {
    const { address, size } = instance.writeText(source);
    const options = writeWithSize(instance, [writeOptionalText(instance, file), languages.indexOf(language)]);
    const result = instance.c.woad_format_source(address, size, options);
    return take(instance, result, { color, textOf: () => source }, { read: readText });
  });
}
