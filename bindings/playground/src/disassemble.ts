// SPIR-V as text that `spirv-as` takes. It covers what woad writes, which has no 64-bit constants.

/** A name, then the kinds of its operands. A kind that repeats ends in `*`. */
export type Form = [name: string, ...operands: string[]];

export interface Grammar {
  instructions: Record<number, Form>;
  /** By the name that imports them. */
  extended: Record<string, Record<number, Form>>;
  enums: Record<string, Record<number, Form>>;
  masks: Record<string, Record<number, Form>>;
  pairs: Record<string, string[]>;
}

/** An id is a number, since its name may come later. All else is text. */
type Operand = number | string;

interface Instruction {
  name: string;
  result: number | undefined;
  operands: Operand[];
}

const headerWords = 5;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function halfToNumber(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 0x400;
  const size =
    exponent === 0x1f ? Number.NaN : exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return bits & 0x8000 ? -size : size;
}

/** The shortest decimal that reads back as the same number. */
function floatText(word: number, width: Operand | undefined): string {
  const value = width === "16" ? halfToNumber(word) : (new Float32Array(Uint32Array.of(word).buffer)[0] as number);
  if (!Number.isFinite(value)) return `!0x${word.toString(16)}`;
  if (Object.is(value, -0)) return "-0";
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) ++digits;
  return String(Number(value.toPrecision(digits)));
}

function numberText(word: number, type: Instruction | undefined): string {
  if (type?.name === "OpTypeFloat") return floatText(word, type.operands[0]);
  const isSigned = type?.operands[1] === "1";
  return String(isSigned ? word | 0 : word);
}

function stringText(words: Uint32Array): { text: string; size: number } {
  const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  const end = bytes.indexOf(0);
  const text = decoder.decode(bytes.subarray(0, end)).replace(/["\\]/g, "\\$&");
  return { text: `"${text}"`, size: (end >> 2) + 1 };
}

function lookUp(forms: Record<number, Form> | undefined, number: number, what: string): Form {
  const form = forms?.[number];
  if (!form) throw new Error(`the disassembler does not know the ${what} ${number}`);
  return form;
}

/** What a string operand holds, if it has no escapes. */
function unquoted(operand: Operand | undefined): string {
  return String(operand).slice(1, -1);
}

/** An instruction as the operation of an `OpSpecConstantOp`, which has the type and the result itself. */
function asOperation([name, ...kinds]: Form): Form {
  return [name.slice("Op".length), ...kinds.filter((kind) => !kind.startsWith("IdResult"))];
}

function parseInstruction(words: Uint32Array, grammar: Grammar, definitions: Map<number, Instruction>): Instruction {
  const [name, ...kinds] = lookUp(grammar.instructions, (words[0] as number) & 0xffff, "opcode");
  const instruction: Instruction = { name, result: undefined, operands: [] };
  const { operands } = instruction;
  let at = 1;

  const readNamed = (forms: Form[]) => {
    operands.push(forms.map(([each]) => each).join("|"));
    readAll(forms.flatMap(([, ...parameters]) => parameters));
  };
  // The first operand of a constant is its type, and that of a switch is a value of the cases' type.
  const typeOf = (id: Operand | undefined) => definitions.get(id as number)?.operands[0];
  const readNumber = (word: number, type: Operand | undefined) =>
    operands.push(numberText(word, definitions.get(type as number)));
  const readExtended = (word: number) => {
    const set = unquoted(definitions.get(operands[1] as number)?.operands[0]);
    readNamed([grammar.extended[set]?.[word] ?? [String(word), "IdRef*"]]);
  };
  const readWord = (kind: string, word: number) => {
    if (kind === "IdResult") instruction.result = word;
    else if (kind.startsWith("Id")) operands.push(word);
    else if (kind === "LiteralExtInstInteger") readExtended(word);
    else if (kind === "LiteralSpecConstantOpInteger")
      readNamed([asOperation(lookUp(grammar.instructions, word, kind))]);
    else if (kind === "LiteralContextDependentNumber") readNumber(word, operands[0]);
    else if (kind in grammar.enums) readNamed([lookUp(grammar.enums[kind], word, kind)]);
    else if (kind in grammar.masks) readNamed(bitsOf(word).map((bit) => lookUp(grammar.masks[kind], bit, kind)));
    else readNumber(word, name === "OpSwitch" ? typeOf(operands[0]) : undefined);
  };
  const readAll = (list: string[]) => {
    for (const kind of list) {
      if (at >= words.length) return;
      const pair = grammar.pairs[kind];
      if (pair) readAll(pair);
      else if (kind.endsWith("*")) while (at < words.length) readAll([kind.slice(0, -1)]);
      else if (kind !== "LiteralString") readWord(kind, words[at++] as number);
      else {
        const { text, size } = stringText(words.subarray(at));
        operands.push(text);
        at += size;
      }
    }
  };
  readAll(kinds);
  return instruction;
}

/** A mask of no bits has a name too. */
function bitsOf(mask: number): number[] {
  return mask === 0 ? [0] : Array.from({ length: 32 }, (_, bit) => 2 ** bit).filter((bit) => mask & bit);
}

function parse(words: Uint32Array, grammar: Grammar): Instruction[] {
  const instructions: Instruction[] = [];
  const definitions = new Map<number, Instruction>();
  for (let at = headerWords; at < words.length; ) {
    const size = (words[at] as number) >>> 16;
    if (size === 0) throw new Error("an instruction has no words");
    const instruction = parseInstruction(words.subarray(at, at + size), grammar, definitions);
    if (instruction.result !== undefined) definitions.set(instruction.result, instruction);
    instructions.push(instruction);
    at += size;
  }
  return instructions;
}

/** For a type or a constant, a name that says what it is. */
function describe(
  { name, operands }: Instruction,
  nameOf: (operand: Operand | undefined) => string,
): string | undefined {
  const [first, second] = [nameOf(operands[0]), nameOf(operands[1])];
  const descriptions: Record<string, string> = {
    OpExtInstImport: first.match(/GLSL|Debug\w+/)?.[0].toLowerCase() ?? "",
    OpTypeVoid: "void",
    OpTypeBool: "bool",
    OpTypeInt: `${second === "1" ? "i" : "u"}${first}`,
    OpTypeFloat: `f${first}`,
    OpTypeVector: `vec${second}_${first}`,
    OpTypeMatrix: `mat${second}_${first}`,
    OpTypeCooperativeMatrixKHR: `coopmat_${first}`,
    OpTypeArray: `array_${first}_${second}`,
    OpTypeRuntimeArray: `array_${first}`,
    OpTypePointer: `ptr_${first}_${second}`,
    OpConstantTrue: "true",
    OpConstantFalse: "false",
    OpConstant: `${first}_${second.replace(/^-/, "n")}`,
    OpConstantNull: `${first}_null`,
  };
  return descriptions[name];
}

function chooseNames(instructions: Instruction[]): (operand: Operand | undefined) => string {
  const longest = 60;
  const names = new Map<Operand | undefined, string>();
  const taken = new Set<string>();
  const nameOf = (operand: Operand | undefined) => names.get(operand) ?? String(operand);
  const suggest = (id: number, text: string | undefined) => {
    if (!text || names.has(id)) return;
    let name = text.slice(0, longest).replace(/\W|^(?=\d)/g, "_");
    while (taken.has(name)) name += `_${id}`;
    names.set(id, name);
    taken.add(name);
  };
  for (const instruction of instructions) {
    const { name, result, operands } = instruction;
    if (name === "OpName") suggest(operands[0] as number, unquoted(operands[1]));
    if (name === "OpFunction") break;
    if (result !== undefined) suggest(result, describe(instruction, nameOf));
  }
  return nameOf;
}

export function disassemble(words: Uint32Array, grammar: Grammar): string {
  const indent = 15;
  const instructions = parse(words, grammar);
  const nameOf = chooseNames(instructions);
  const lines = instructions.map(({ name, result, operands }) => {
    const texts = operands.map((operand) => (typeof operand === "number" ? `%${nameOf(operand)}` : operand));
    const left = (result === undefined ? "" : `%${nameOf(result)} = `).padStart(indent);
    return `${name === "OpFunction" ? "\n" : ""}${left}${[name, ...texts].join(" ")}\n`;
  });
  return `; SPIR-V 1.${((words[1] as number) >> 8) & 0xff}, ${words.length} words\n${lines.join("")}`;
}
