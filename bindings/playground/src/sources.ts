// The files on the left, as plain data.

/** Texts by their names. The first is the root, which may import the others if it is WESL. */
export type Sources = Map<string, string>;

export const unnamed = "shader.wgsl";

const largestFiles = 4 << 20;
const spirvMagic = 0x07230203;

export function rootOf(sources: Sources): [name: string, text: string] {
  return sources.entries().next().value ?? [unnamed, ""];
}

export async function isSpirv(file: File): Promise<boolean> {
  if (file.name.endsWith(".spv")) return true;
  const start = new DataView(await file.slice(0, 4).arrayBuffer());
  return start.byteLength === 4 && start.getUint32(0, true) === spirvMagic;
}

/** The root is the first that seems to have an entry point. */
export async function sourcesOf(files: File[]): Promise<Sources> {
  if (files.reduce((sum, { size }) => sum + size, 0) > largestFiles) {
    throw new Error(`The playground opens no more than ${largestFiles >> 20} MiB of source.`);
  }
  const all = await Promise.all(files.map(async (file) => [file.name, await file.text()] as const));
  const root = all.find(([, text]) => /@(vertex|fragment|compute)\b/.test(text));
  return new Map(root ? [root, ...all] : all);
}
