// Shaders in WESL. layout.cpp pins the order of the options' words.
import { checkFields, writeCheckOptions, writeList, writeWithSize } from "./arguments.js";
import { readText, type Shader, take } from "./calls.js";
import { type Engine, type Instance, readEach } from "./engine.js";
import type { CheckOptions } from "./options.js";
import { ProjectFiles, parseRoot } from "./project-files.js";
import type { Result } from "./result.js";
import { boolean, cString, expect, type Fields, objectOf, recordOf } from "./validate.js";
import { check } from "./woad.js";

export interface LinkOptions extends Pick<CheckOptions, "color"> {
  /** For `@if`. */
  features?: Readonly<Record<string, boolean>> | undefined;
  /** The value of those that are not listed. By default it is an error to test one. */
  otherFeatures?: boolean | undefined;
  /** WESL's rules of visibility hold for all modules, and not only for those that say `public` or `private`. */
  strictVisibility?: boolean | undefined;
  /** Any module reads one as `constants::NAME`. A string is a WGSL expression, such as "4u" or "vec2(1.0, 0.5)". */
  constants?: Readonly<Record<string, string | number | boolean>> | undefined;
}

export type Linked<T> = Result<T> & {
  /** The names of all that were needed, the root's first; also after an error. */
  files: string[];
};

/** It parses each file once, for any number of roots and sets of features. After a file changes, make another. */
export interface Project<Checked> {
  /** Links a `.wesl` file with what it uses, and checks the result. */
  check(root: string, options?: LinkOptions & Omit<CheckOptions, "file">): Linked<Checked>;
  /** Only links, and gives plain WGSL that has not been checked. */
  link(root: string, options?: LinkOptions): Linked<string>;
}

const expression = expect<string | number | boolean>(
  "a string, a finite number or a boolean",
  (value) => typeof value === "string" || typeof value === "boolean" || Number.isFinite(value),
);
const linkFields: Fields<LinkOptions> = {
  features: recordOf(boolean),
  otherFeatures: boolean,
  strictVisibility: boolean,
  constants: recordOf((value, name) => cString(String(expression(value, name)), name)),
  color: boolean,
};
const { enables, languageFeatures } = checkFields;
const validLinkOptions = objectOf(linkFields, "optional");
const validOptions = objectOf<LinkOptions & Omit<CheckOptions, "file">>(
  { ...linkFields, enables, languageFeatures },
  "optional",
);

function writeLinkOptions(instance: Instance, options: LinkOptions): number {
  const { features = {}, otherFeatures, strictVisibility = false, constants = {} } = options;
  const write = (text: string) => instance.writeText(text).address;
  return writeWithSize(instance, [
    ...writeList(instance, Object.entries(features), ([name, isEnabled]) => [write(name), Number(isEnabled)]),
    // In the order of `woad_other_features`.
    [undefined, false, true].indexOf(otherFeatures),
    Number(strictVisibility),
    ...writeList(instance, Object.entries(constants), ([name, value]) => [write(name), write(String(value))]),
  ]);
}

function createProject(instance: Instance): number {
  const { c } = instance;
  const out = instance.writeWords([0]);
  c.woad_result_free(c.woad_project_create(c.woad_js_files(), out));
  return instance.readWord(out);
}

/** `call` is given the first four arguments of `woad_project_link` or `woad_project_check`. */
function callProject(
  instance: Instance,
  files: ProjectFiles,
  root: [string, string],
  options: LinkOptions,
  call: (project: number, from: number, path: number, link: number) => number,
): { result: number; needed: string[] } {
  const project = instance.projects.find(files) ?? createProject(instance);
  const [from, path] = root.map((text) => instance.writeText(text).address) as [number, number];
  instance.read = files.answersFor(instance);
  const result = call(project, from, path, writeLinkOptions(instance, options));
  instance.read = undefined;
  instance.projects.add(files, project, files.length);
  return { result, needed: readEach(instance.c.woad_result_file, result, (name) => instance.readText(name)) };
}

export function makeProject<Checked>(
  engine: Engine,
  moduleOf: (engine: Engine, shader: Shader) => Checked,
  texts: unknown,
): Project<Checked> {
  const files = new ProjectFiles(texts);
  const { textOf } = files;
  return {
    check(name, given = {}) {
      const root = parseRoot(name);
      const options = validOptions(given, "options");
      let used: string[] = [];
      const checkInC: Shader["check"] = (instance, out) => {
        const { result, needed } = callProject(instance, files, root, options, (...first) =>
          instance.c.woad_project_check(...first, writeCheckOptions(instance, options), out),
        );
        used = needed;
        return { result, length: needed.reduce((sum, file) => sum + (textOf(file)?.length ?? 0), 0) };
      };
      return { ...check(engine, { color: options.color, textOf, check: checkInC }, moduleOf), files: used };
    },
    link(name, given = {}) {
      const root = parseRoot(name);
      const options = validLinkOptions(given, "options");
      return engine.run((instance) => {
        const { result, needed } = callProject(instance, files, root, options, instance.c.woad_project_link);
        return { ...take(instance, result, { color: options.color, textOf }, { read: readText }), files: needed };
      });
    },
  };
}
