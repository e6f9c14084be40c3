// What the tests need of the repository.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A variable that bindings/test sets. @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run bindings/test`);
  return value;
}

/** The project's own shaders, right and wrong. */
export const shaders = [
  "examples",
  "tests/api",
  "tests/files",
  "tests/run/shaders",
  "bench/gpu/kernels",
  "bindings/playground/examples",
]
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) => join(root, folder, name)),
  )
  .filter((path) => path.endsWith(".wgsl"))
  .map((path) => ({ file: relative(root, path), source: readFileSync(path, "utf8") }));
