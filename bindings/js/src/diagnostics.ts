// Reads the diagnostics of a `woad_result`. layout.cpp pins the order of their words.
import { fieldReaders, type Instance, readEach } from "./engine.js";
import type { Diagnostic, Fix, Note, Position, Span } from "./result.js";

const severities = ["error", "warning", "info"] as const;

/** WGSL "Blankspace and Line Breaks". */
function isLineBreak(point: number): boolean {
  return (point >= 0x0a && point <= 0x0d) || point === 0x85 || point === 0x2028 || point === 0x2029;
}

/** Offsets come in bytes of UTF-8. One walk through the source turns them all into code units, and sets the columns. */
function recount(positions: Position[], source: string): void {
  let bytes = 0;
  let units = 0;
  let lineStart = 0;
  for (const position of positions.sort((a, b) => a.offset - b.offset)) {
    while (bytes < position.offset && units < source.length) {
      const point = source.codePointAt(units) as number;
      bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      units += point < 0x10000 ? 1 : 2;
      if (isLineBreak(point) && !(point === 0x0d && source[units] === "\n")) lineStart = units;
    }
    position.offset = units;
    position.column = units - lineStart + 1;
  }
}

/** `textOf` gives a file's text. Positions in one that woad has written itself stay as C counts them. */
export function readDiagnostics(
  instance: Instance,
  result: number,
  textOf: (file: string) => string | undefined,
): Diagnostic[] {
  const positions = new Map<string, Position[]>();
  const { word, text, list } = fieldReaders(instance);
  // The bytes after a bool are padding.
  const bool = (struct: number, index: number) => (word(struct, index) & 0xff) !== 0;

  const position = (struct: number, index: number): Position => ({
    offset: word(struct, index),
    line: word(struct, index + 1),
    column: word(struct, index + 2),
  });
  const location = (struct: number, index: number): { file: string; span: Span | null } => {
    const file = text(struct, index);
    const span = { start: position(struct, index + 1), end: position(struct, index + 4) };
    if (span.start.line === 0) return { file, span: null };
    const inFile = positions.get(file) ?? [];
    inFile.push(span.start, span.end);
    positions.set(file, inFile);
    return { file, span };
  };
  const note = (struct: number): Note => ({
    kind: bool(struct, 8) ? "help" : "note",
    message: text(struct, 7),
    ...location(struct, 0),
  });
  const fix = (struct: number): Fix => ({
    message: text(struct, 7),
    ...(location(struct, 0) as Pick<Fix, "file" | "span">),
    replacement: text(struct, 8),
    certain: bool(struct, 9),
  });

  const diagnostics = readEach(instance.c.woad_result_diagnostic, result, (struct) => ({
    severity: severities[word(struct, 0)] as Diagnostic["severity"],
    code: text(struct, 1),
    message: text(struct, 9),
    ...location(struct, 2),
    notes: list(struct, 10, note),
    fixes: list(struct, 12, fix),
  }));
  for (const [file, inFile] of positions) {
    const source = textOf(file);
    if (source !== undefined) recount(inFile, source);
  }
  return diagnostics;
}
