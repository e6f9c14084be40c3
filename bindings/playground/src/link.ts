// The page's state, in the part of its address after `#`. Browsers do not send that part to a server.

import { type Sources, unnamed } from "./sources.ts";

/** The options that have a checkbox, by its id. */
export const switches = ["spec-constants", "debug-info", "argument-buffers", "for-host", "minify"] as const;
type Switch = (typeof switches)[number];

/** The first is the default. */
export const glslVersions = ["310es", "460", "vulkan"] as const;

export interface Settings {
  output: string;
  /** "" for all of them. */
  entryPoint: string;
  /** As typed, by name. */
  overrides: Map<string, string>;
  /** Those that are on. */
  features: Set<string>;
  switches: Set<Switch>;
  glslVersion: (typeof glslVersions)[number];
}

export function defaultPipeline(): Omit<Settings, "output"> {
  return {
    entryPoint: "",
    overrides: new Map(),
    features: new Set(),
    switches: new Set(),
    glslVersion: glslVersions[0],
  };
}

const overridePrefix = "override.";
const filePrefix = "file.";
/** A short link could otherwise unpack to gigabytes. */
const largestSources = 4 << 20;

async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(code: string, room: { bytes: number }): Promise<string> {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      room.bytes -= chunk.length;
      if (room.bytes < 0) throw new RangeError("the source is too large");
      controller.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

export async function writeLink(sources: Sources, settings: Settings): Promise<string> {
  const { output, entryPoint, overrides } = settings;
  const fields = new URLSearchParams({ output });
  if (entryPoint) fields.set("entry", entryPoint);
  for (const [name, value] of overrides) fields.set(overridePrefix + name, value);
  for (const name of settings.switches) fields.set(name, "on");
  if (settings.glslVersion !== glslVersions[0]) fields.set("glsl-version", settings.glslVersion);
  for (const name of settings.features) fields.append("feature", name);
  for (const [name, text] of sources) fields.set(name === unnamed ? "code" : filePrefix + name, await pack(text));
  return `#${fields}`;
}

/** Undefined if the link holds no source. It throws if the link is damaged. */
export async function readLink(hash: string): Promise<{ sources: Sources; settings: Settings } | undefined> {
  const fields = new URLSearchParams(hash.slice(1));
  const sources: Sources = new Map();
  const overrides = new Map<string, string>();
  const room = { bytes: largestSources };
  for (const [key, value] of fields) {
    if (key === "code") sources.set(unnamed, await unpack(value, room));
    if (key.startsWith(filePrefix)) sources.set(key.slice(filePrefix.length), await unpack(value, room));
    if (key.startsWith(overridePrefix)) overrides.set(key.slice(overridePrefix.length), value);
  }
  if (sources.size === 0) return undefined;
  const settings = {
    output: fields.get("output") ?? "",
    entryPoint: fields.get("entry") ?? "",
    overrides,
    features: new Set(fields.getAll("feature")),
    switches: new Set(switches.filter((name) => fields.has(name))),
    glslVersion: glslVersions.find((name) => name === fields.get("glsl-version")) ?? glslVersions[0],
  };
  return { sources, settings };
}
