// A project's files: their names, and the answers to what woad asks about them.
import { CallerError, type Instance, type Read } from "./engine.js";
import { cString, expect, kindOf, recordOf, string } from "./validate.js";

/**
 * The texts by their names, or a function that gives a name's text, or undefined if there is no such file.
 * `package::fx::blur` is "fx/blur.wesl", or else "fx/blur.wgsl". `lights::point`, of another package, is
 * "@lights/point.wesl", and that package's own module is "@lights/package.wesl".
 */
export type Files = Readonly<Record<string, string>> | ((name: string) => string | undefined);

/** What C calls the package whose files have no `@`. No other can have this name, since it is a keyword. */
const ownPackage = "package";

const isPlain = (name: string) => name.split("/").every((part) => !/^\.{0,2}$/.test(part));
const validName = expect<string>('a name such as "fx/blur.wesl", without "./" or "../"', (name) =>
  isPlain(name as string),
);
const validRoot = expect<string>('a name that ends in ".wesl"', (name) => /[^/]\.wesl$/.test(name as string));
const validFiles = expect<Files>(
  "a plain object or a function",
  (files) => typeof files === "function" || kindOf(files) === "Object",
);

/** The package and the path by which C knows a root. */
export function parseRoot(given: unknown): [string, string] {
  const name = validRoot(validName(cString(given, "root"), "root"), "root").slice(0, -".wesl".length);
  const [, from = ownPackage, path = name] = name.match(/^@([^/]+)\/(.+)$/s) ?? [];
  return [from, path];
}

function readerOf(given: unknown): (name: string) => string | undefined {
  const files = validFiles(given, "files");
  if (typeof files === "function") return files;
  const texts = new Map(Object.entries(recordOf(string)(files, "files")));
  for (const name of texts.keys()) validName(name, "a key of files");
  return (name) => texts.get(name);
}

/** It asks the caller once for each name, so that a module which is checked again comes out the same. */
export class ProjectFiles {
  readonly #read: (name: string) => string | undefined;
  readonly #answers = new Map<string, string | undefined>();
  /** Of all that have been read. */
  length = 0;

  constructor(files: unknown) {
    this.#read = readerOf(files);
  }

  /** Undefined unless it has been read. */
  readonly textOf = (name: string) => this.#answers.get(name);

  #ask(name: string): string | undefined {
    if (this.#answers.has(name)) return this.#answers.get(name);
    try {
      const answer = this.#read.call(undefined, name);
      const text = answer === undefined ? undefined : string(answer, `the text of ${JSON.stringify(name)}`);
      this.#answers.set(name, text);
      this.length += text?.length ?? 0;
      return text;
    } catch (cause) {
      throw new CallerError(name, { cause });
    }
  }

  answersFor(instance: Instance): Read {
    const write = (text: string) => instance.writeText(text).address;
    return (_context, from, path, reply) => {
      const owner = instance.readText(from);
      const stem = (owner === ownPackage ? "" : `@${owner}/`) + instance.readText(path);
      for (const name of [`${stem}.wesl`, `${stem}.wgsl`]) {
        const text = this.#ask(name);
        if (text === undefined) continue;
        const { address, size } = instance.writeText(text);
        return instance.c.woad_reply_file(reply, write(name), address, size);
      }
      instance.c.woad_reply_why_not(reply, write(`there is no \`${stem}.wesl\` or \`${stem}.wgsl\``));
    };
  }
}
