// The WebAssembly instance, and what lives in its memory.

/** The functions of woad.h that CMakeLists.txt exports. Pointers and bools are numbers. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  woad_version(): number;
  woad_check(source: number, size: number, options: number, module: number): number;
  woad_check_pipeline(module: number, options: number): number;
  woad_to_spirv(module: number, options: number): number;
  woad_to_ir(module: number, options: number): number;
  woad_reflect_as(module: number, format: number, options: number): number;
  woad_module_free(module: number): void;
  woad_result_free(result: number): void;
  woad_result_ok(result: number): number;
  woad_result_data(result: number): number;
  woad_result_size(result: number): number;
  woad_result_messages(result: number, style: number): number;
  woad_result_diagnostic(result: number, index: number): number;
  /** Only woad-full has the rest. */
  woad_to_msl(module: number, options: number): number;
  woad_to_hlsl(module: number, options: number): number;
  woad_to_glsl(module: number, options: number): number;
  woad_result_translation(result: number): number;
  woad_to_wgsl(module: number, options: number): number;
  woad_result_renamed(result: number, index: number): number;
  woad_format_source(source: number, size: number, options: number): number;
  woad_lift_spirv(binary: number, size: number, options: number, module: number): number;
  woad_js_files(): number;
  woad_reply_file(reply: number, name: number, text: number, size: number): void;
  woad_reply_why_not(reply: number, note: number): void;
  woad_project_create(files: number, project: number): number;
  woad_project_check(project: number, from: number, path: number, link: number, options: number, out: number): number;
  woad_project_link(project: number, from: number, path: number, link: number): number;
  woad_project_free(project: number): void;
  woad_result_file(result: number, index: number): number;
}

/** The `read` of a `woad_files`, which files.cpp imports. */
export type Read = (context: number, from: number, path: number, reply: number) => void;

/** Carries what the caller's own code has thrown out through woad, as its `cause`. */
export class CallerError extends Error {}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Apart from the notice that memory grew, the C library imports only what it needs to abort. */
function importsOf(code: WebAssembly.Module, instance: Instance): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module, name } of WebAssembly.Module.imports(code)) {
    imports[module] ??= {};
    imports[module][name] = (...values: Parameters<Read>) => {
      if (module === "host") instance.read?.(...values);
      else if (name !== "emscripten_notify_memory_growth") throw new WebAssembly.RuntimeError(`aborted in ${name}`);
    };
  }
  return imports;
}

/** Handles of C, of which the least recently used are freed. So JavaScript has nothing to free. */
class Cache {
  static readonly #overhead = 1 << 10;

  readonly #entries = new Map<object, { address: number; cost: number }>();
  readonly #free: (address: number) => void;
  readonly #capacity: number;
  #cost = 0;

  /** @param capacity In characters of source. */
  constructor(free: (address: number) => void, capacity: number) {
    this.#free = free;
    this.#capacity = capacity;
  }

  find(key: object): number | undefined {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.address;
  }

  /** For a key that is there, it only changes the length. */
  add(key: object, address: number, length: number): void {
    this.#forget(key);
    const cost = length + Cache.#overhead;
    for (const oldest of this.#entries.keys()) {
      if (this.#cost + cost <= this.#capacity) break;
      this.remove(oldest);
    }
    this.#entries.set(key, { address, cost });
    this.#cost += cost;
  }

  remove(key: object): void {
    const address = this.#forget(key);
    if (address !== undefined) this.#free(address);
  }

  #forget(key: object): number | undefined {
    const entry = this.#entries.get(key);
    this.#entries.delete(key);
    this.#cost -= entry?.cost ?? 0;
    return entry?.address;
  }
}

export class Instance {
  readonly c: Exports;
  readonly modules = new Cache((module) => this.c.woad_module_free(module), 1 << 20);
  readonly projects = new Cache((project) => this.c.woad_project_free(project), 1 << 22);
  /** Answers for the project that is in use. */
  read: Read | undefined;
  readonly #arguments: number[] = [];
  #bytes = new Uint8Array();

  constructor(code: WebAssembly.Module) {
    this.c = new WebAssembly.Instance(code, importsOf(code, this)).exports as unknown as Exports;
    if (!this.c.woad_check) throw new TypeError("this WebAssembly is not woad.wasm");
    this.c._initialize();
  }

  /** Memory that grows leaves its old views empty. */
  #view(address: number, size?: number): Uint8Array {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.c.memory.buffer);
    return this.#bytes.subarray(address, size === undefined ? undefined : address + size);
  }

  #allocate(size: number): number {
    const address = this.c.malloc(size);
    if (address === 0) throw new RangeError(`cannot allocate ${size} bytes`);
    this.#arguments.push(address);
    return address;
  }

  /** Frees all that the `write` methods have written. */
  freeArguments(): void {
    for (const address of this.#arguments.splice(0)) this.c.free(address);
  }

  writeBytes(bytes: Uint8Array): number {
    const address = this.#allocate(bytes.length);
    this.#view(address, bytes.length).set(bytes);
    return address;
  }

  writeWords(words: readonly number[]): number {
    const address = this.#allocate(words.length * 4);
    new Uint32Array(this.c.memory.buffer, address, words.length).set(words);
    return address;
  }

  /** As UTF-8 with a zero after it. A lone surrogate becomes U+FFFD, as it does in WebGPU. */
  writeText(text: string): { address: number; size: number } {
    const write = (capacity: number) => {
      const address = this.#allocate(capacity + 1);
      const view = this.#view(address, capacity + 1);
      const { read, written } = encoder.encodeInto(text, view.subarray(0, capacity));
      view[written] = 0;
      return { address, size: written, read };
    };
    // Nearly all shaders are ASCII.
    const first = write(text.length);
    return first.read === text.length ? first : write(first.size + 3 * (text.length - first.read));
  }

  /** A copy. */
  readWords(address: number, count: number): Uint32Array<ArrayBuffer> {
    return new Uint32Array(this.c.memory.buffer, address, count).slice();
  }

  readWord(address: number): number {
    return new DataView(this.c.memory.buffer).getUint32(address, true);
  }

  readText(address: number, size = this.#view(address).indexOf(0)): string {
    return decoder.decode(this.#view(address, size));
  }
}

/** Each reads a struct's field, by the index of its first word. A list is an array of pointers, and their count. */
export function fieldReaders(instance: Instance) {
  const word = (struct: number, index: number) => instance.readWord(struct + 4 * index);
  const text = (struct: number, index: number) => instance.readText(word(struct, index));
  const list = <T>(struct: number, index: number, read: (item: number) => T) =>
    Array.from({ length: word(struct, index + 1) }, (_, item) => read(word(word(struct, index), item)));
  return { word, text, list };
}

/** Reads what a function of a result gives for 0, 1 and so on, until that is NULL. */
export function readEach<T>(
  get: (result: number, index: number) => number,
  result: number,
  read: (address: number) => T,
): T[] {
  const items: T[] = [];
  for (let address = get(result, 0); address !== 0; address = get(result, items.length)) items.push(read(address));
  return items;
}

/** Holds an instance, and replaces it after a call that did not return, since that leaves its heap in any state. */
export class Engine {
  readonly #code: WebAssembly.Module;
  #instance: Instance | undefined;

  constructor(code: WebAssembly.Module) {
    this.#code = code;
  }

  run<T>(work: (instance: Instance) => T): T {
    const instance = this.#instance ?? new Instance(this.#code);
    this.#instance = undefined;
    try {
      const value = work(instance);
      instance.freeArguments();
      this.#instance = instance;
      return value;
    } catch (cause) {
      if (cause instanceof CallerError) throw cause.cause;
      throw new Error(`woad could not finish, most likely for lack of memory or stack (${cause})`, { cause });
    }
  }
}
