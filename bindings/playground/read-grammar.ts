// Boils SPIRV-Headers' grammars down to what the disassembler needs. It runs when the page is built.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Form, Grammar } from "./src/disassemble.ts";

interface Operand {
  kind: string;
  quantifier?: "?" | "*";
}
interface Instructions {
  instructions: { opname: string; opcode: number; operands?: Operand[] }[];
}
interface Core extends Instructions {
  operand_kinds: {
    kind: string;
    category: string;
    bases?: string[];
    enumerants?: { enumerant: string; value: number | string; parameters?: Operand[] }[];
  }[];
}

// From bindings/build. A system's own headers may be too old for cooperative matrices.
const folder = join(import.meta.dirname, "../../build/js/tools/include/spirv/unified1");
// `spirv-as` takes the instructions of other sets only by their numbers.
const extendedSets = ["GLSL.std.450", "NonSemantic.Shader.DebugInfo.100"];
const vendorSuffix = /(AMD|AMDX|ALTERA|ARM|GOOGLE|HUAWEI|INTEL|NV|QCOM)$/;

function read<T>(name: string): T {
  return JSON.parse(readFileSync(join(folder, `${name}.grammar.json`), "utf8"));
}

/** Where a number has several names, the first is kept. */
function table(rows: [number, string, Operand[] | undefined][]): Record<number, Form> {
  const forms: Record<number, Form> = {};
  for (const [number, name, operands = []] of rows) {
    if (vendorSuffix.test(name)) continue;
    forms[number] ??= [name, ...operands.map(({ kind, quantifier }) => (quantifier === "*" ? `${kind}*` : kind))];
  }
  return forms;
}

/** All of their operands are ids. */
function readExtendedSet(name: string): Record<number, Form> {
  const { instructions } = read<Instructions>(`extinst.${name.toLowerCase()}`);
  return table(instructions.map((item) => [item.opcode, item.opname, [{ kind: "IdRef", quantifier: "*" }]]));
}

export function readGrammar(): Grammar {
  const core = read<Core>("spirv.core");
  const grammar: Grammar = {
    instructions: table(core.instructions.map((item) => [item.opcode, item.opname, item.operands])),
    extended: Object.fromEntries(extendedSets.map((name) => [name, readExtendedSet(name)])),
    enums: {},
    masks: {},
    pairs: {},
  };
  for (const { kind, category, bases, enumerants } of core.operand_kinds) {
    if (bases) grammar.pairs[kind] = bases;
    if (!enumerants) continue;
    const forms = table(enumerants.map((item) => [Number(item.value), item.enumerant, item.parameters]));
    grammar[category === "BitEnum" ? "masks" : "enums"][kind] = forms;
  }
  return grammar;
}
