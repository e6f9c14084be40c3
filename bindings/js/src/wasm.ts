// Gets woad.wasm, from a file or from the network.

async function read(address: string | URL): Promise<BufferSource> {
  // An `import` here would make bundlers look for Node's module in a browser.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^(https?|data|blob):/.test(String(address))) {
    return files.readFile(String(address).startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.arrayBuffer();
}

export type Wasm = string | URL | BufferSource | WebAssembly.Module;

export async function compileWasm(given: Wasm | undefined): Promise<WebAssembly.Module> {
  // Bundlers know this form, and copy the file.
  const wasm = given ?? new URL("./woad.wasm", import.meta.url);
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  try {
    return await WebAssembly.compile(await read(wasm));
  } catch (cause) {
    throw new Error(`cannot load woad's WebAssembly from ${wasm} (${cause})`, { cause });
  }
}
