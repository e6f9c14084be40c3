// What the right pane can show.
import type { Language } from "@codemirror/language";
import type { HostLanguage, Module, PipelineOptions, Result, SharedOptions, Target, TargetOptions } from "woad-full";
import { disassemble, type Grammar } from "./disassemble.ts";
import { languages } from "./languages.ts";
import type { Settings } from "./link.ts";

/** From vite.config.ts. */
declare const SPIRV_GRAMMAR: Grammar;
const grammar = SPIRV_GRAMMAR;

/** What the controls of every output give. */
type Choices = Pick<SharedOptions, "entryPoint" | "overrides">;

interface Form {
  extension: string;
  language: Language;
}

export interface Product {
  text: string;
  /** What is downloaded. */
  file: BlobPart;
  /** If it is not the output's own. */
  form?: Form;
}

export interface Output extends Form {
  id: string;
  label: string;
  /** Absent if it takes the options of SPIR-V. */
  target?: Target | "wgsl";
  make(module: Module, options: Choices, settings: Settings): Result<Product>;
}

const json: Form = { extension: "json", language: languages.json };
const toJson = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

function forSpirv(options: Choices, { switches }: Settings): PipelineOptions {
  return { ...options, specConstants: switches.has("spec-constants"), debugInfo: switches.has("debug-info") };
}

function present<T>(result: Result<T>, textOf: (value: T) => string, file?: BlobPart): Result<Product> {
  if (!result.ok) return result;
  const text = textOf(result.value);
  return { ...result, value: { text, file: file ?? text } };
}

function hostOutput(id: HostLanguage, label: string, extension: string): Output {
  const make: Output["make"] = (module, ...options) => present(module.hostStructs(id, forSpirv(...options)), String);
  return { id, label, extension, language: languages[id], make };
}

function textOutput<T extends Target>(
  target: T,
  extension: string,
  ownOptions: (settings: Settings) => TargetOptions[T],
): Output {
  const make: Output["make"] = (module, options, settings) => {
    const result = module.translate(target, { ...options, ...ownOptions(settings) });
    if (!result.ok || !settings.switches.has("for-host")) return present(result, ({ code }) => code);
    const text = toJson(result.value.entry_points);
    return { ...result, value: { text, file: text, form: json } };
  };
  return { id: target, label: target.toUpperCase(), target, extension, language: languages[target], make };
}

export const outputs: [Output, ...Output[]] = [
  {
    id: "spirv",
    label: "SPIR-V",
    extension: "spv",
    language: languages.assembly,
    make(module, ...options) {
      const result = module.compile(forSpirv(...options));
      return present(result, (words) => disassemble(words, grammar), result.value);
    },
  },
  {
    id: "wgsl",
    label: "WGSL",
    target: "wgsl",
    extension: "wgsl",
    language: languages.wgsl,
    make: (module, options, { switches }) =>
      present(module.wgsl({ ...options, minify: switches.has("minify") }), ({ code }) => code),
  },
  textOutput("msl", "metal", ({ switches }) => ({ argumentBuffers: switches.has("argument-buffers") })),
  textOutput("hlsl", "hlsl", () => ({})),
  textOutput("glsl", "glsl", ({ glslVersion }) => ({ glslVersion })),
  {
    id: "ir",
    label: "IR",
    extension: "txt",
    language: languages.assembly,
    make: (module, ...options) => present(module.ir(forSpirv(...options)), String),
  },
  {
    id: "reflection",
    label: "Reflection",
    ...json,
    make: (module, ...options) => present(module.reflect(forSpirv(...options)), toJson),
  },
  hostOutput("c", "C", "h"),
  hostOutput("rust", "Rust", "rs"),
  hostOutput("typescript", "TypeScript", "ts"),
];
