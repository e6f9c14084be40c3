// What the right pane can show.
import type { Language } from "@codemirror/language";
import type { HostLanguage, Module, PipelineOptions, Result } from "woad";
import { disassemble, type Grammar } from "./disassemble.ts";
import { languages } from "./languages.ts";

/** From vite.config.ts. */
declare const SPIRV_GRAMMAR: Grammar;
const grammar = SPIRV_GRAMMAR;

export interface Product {
  text: string;
  /** What is downloaded. */
  file: BlobPart;
}

export interface Output {
  id: string;
  label: string;
  extension: string;
  language: Language;
  make(module: Module, options: PipelineOptions): Result<Product>;
}

function present<T>(result: Result<T>, textOf: (value: T) => string, file?: BlobPart): Result<Product> {
  if (!result.ok) return result;
  const text = textOf(result.value);
  return { ...result, value: { text, file: file ?? text } };
}

function hostOutput(id: HostLanguage, label: string, extension: string): Output {
  const make: Output["make"] = (module, options) => present(module.hostStructs(id, options), String);
  return { id, label, extension, language: languages[id], make };
}

export const outputs: [Output, ...Output[]] = [
  {
    id: "spirv",
    label: "SPIR-V",
    extension: "spv",
    language: languages.assembly,
    make(module, options) {
      const result = module.compile(options);
      return present(result, (words) => disassemble(words, grammar), result.value);
    },
  },
  {
    id: "ir",
    label: "IR",
    extension: "txt",
    language: languages.assembly,
    make: (module, options) => present(module.ir(options), String),
  },
  {
    id: "reflection",
    label: "Reflection",
    extension: "json",
    language: languages.json,
    make: (module, options) => present(module.reflect(options), (value) => `${JSON.stringify(value, null, 2)}\n`),
  },
  hostOutput("c", "C", "h"),
  hostOutput("rust", "Rust", "rs"),
  hostOutput("typescript", "TypeScript", "ts"),
];
