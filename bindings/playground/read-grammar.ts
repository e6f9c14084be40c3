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

const folder = process.env.SPIRV_GRAMMARS ?? "/usr/include/spirv/unified1";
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

export function readGrammar(): Grammar {
  const core = read<Core>("spirv.core");
  const grammar: Grammar = {
    instructions: table(core.instructions.map((item) => [item.opcode, item.opname, item.operands])),
    glsl: table(read<Instructions>("extinst.glsl.std.450").instructions.map((item) => [item.opcode, item.opname, []])),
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
