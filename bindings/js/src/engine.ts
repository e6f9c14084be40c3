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
  /** Only woad-targets has the rest. */
  woad_to_msl(module: number, options: number): number;
  woad_to_hlsl(module: number, options: number): number;
  woad_to_glsl(module: number, options: number): number;
  woad_result_translation(result: number): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Apart from the notice that memory grew, the C library imports only what it needs to abort. */
function importsOf(code: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module, name } of WebAssembly.Module.imports(code)) {
    imports[module] ??= {};
    imports[module][name] = () => {
      if (name !== "emscripten_notify_memory_growth") throw new WebAssembly.RuntimeError(`aborted in ${name}`);
    };
  }
  return imports;
}

/** Checked modules, of which the least recently used are freed. So JavaScript has nothing to free. */
class ModuleCache {
  /** In characters of source. */
  static readonly #capacity = 1 << 20;
  static readonly #overhead = 1 << 10;

  readonly #entries = new Map<object, { address: number; cost: number }>();
  readonly #c: Exports;
  #cost = 0;

  constructor(c: Exports) {
    this.#c = c;
  }

  find(key: object): number | undefined {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.address;
  }

  add(key: object, address: number, length: number): void {
    const cost = length + ModuleCache.#overhead;
    for (const oldest of this.#entries.keys()) {
      if (this.#cost + cost <= ModuleCache.#capacity) break;
      this.remove(oldest);
    }
    this.#entries.set(key, { address, cost });
    this.#cost += cost;
  }

  remove(key: object): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#c.woad_module_free(entry.address);
    this.#entries.delete(key);
    this.#cost -= entry.cost;
  }
}

export class Instance {
  readonly c: Exports;
  readonly modules: ModuleCache;
  readonly #arguments: number[] = [];
  #bytes = new Uint8Array();

  constructor(code: WebAssembly.Module) {
    this.c = new WebAssembly.Instance(code, importsOf(code)).exports as unknown as Exports;
    if (!this.c.woad_check) throw new TypeError("this WebAssembly is not woad.wasm");
    this.c._initialize();
    this.modules = new ModuleCache(this.c);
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
      throw new Error(`woad could not finish, most likely for lack of memory or stack (${cause})`, { cause });
    }
  }
}
