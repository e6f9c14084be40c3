// What a call gives. A wrong shader or pipeline is a result, and never an exception.

/** Counted in UTF-16 code units of the file's string, as JavaScript and its editors count. */
export interface Position {
  /** From 0. */
  offset: number;
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
}

/** `source.slice(start.offset, end.offset)` is its text. */
export interface Span {
  start: Position;
  end: Position;
}

export interface Note {
  /** A fact, or advice. */
  kind: "note" | "help";
  message: string;
  file: string;
  span: Span | null;
}

export interface Fix {
  message: string;
  file: string;
  span: Span;
  replacement: string;
  /** The certain fixes of a diagnostic are to be applied together. The others are guesses at what was meant. */
  certain: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning" | "info";
  /** Stable, such as "unknown-member". */
  code: string;
  message: string;
  file: string;
  /** Null if the cause is not in the source. */
  span: Span | null;
  notes: Note[];
  fixes: Fix[];
}

/** `ok` is false exactly when `diagnostics` holds an error. */
export type Result<T> = ({ ok: true; value: T } | { ok: false; value: undefined }) & {
  diagnostics: Diagnostic[];
  /** All the diagnostics, as the `woad` command prints them; "" if there are none. */
  messages: string;
};
