// Checks the arguments that JavaScript gives. What comes back is a copy, which the caller can no longer change.

/** Returns `value`, or throws a TypeError that calls it `name`. */
export type Validator<T> = (value: unknown, name: string) => T;
export type Fields<T> = { [Key in keyof T]-?: Validator<Exclude<T[Key], undefined>> };

export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  return Object(value) === value ? `of type ${kindOf(value)}` : String(value);
}

export function expect<T>(wanted: string, holds: (value: unknown) => boolean): Validator<T> {
  return (value, name) => {
    if (!holds(value)) throw new TypeError(`${name} must be ${wanted}, but is ${describe(value)}`);
    return value as T;
  };
}

export const boolean = expect<boolean>("true or false", (value) => typeof value === "boolean");
export const string = expect<string>("a string", (value) => typeof value === "string");
export const cString = expect<string>(
  "a string without U+0000",
  (value) => typeof value === "string" && !value.includes("\0"),
);
export const uint32 = expect<number>(
  "an integer from 0 to 4294967295",
  (value) => typeof value === "number" && value >>> 0 === value,
);
export const scalar = expect<number | boolean>(
  "a number or a boolean",
  (value) => typeof value === "number" || typeof value === "boolean",
);

const plainObject = expect<Record<string, unknown>>("a plain object", (value) => kindOf(value) === "Object");
const iterable = expect<Iterable<unknown>>(
  "an array or a set",
  (value) => typeof value === "object" && value !== null && Symbol.iterator in value,
);

export function oneOf<const T>(choices: readonly T[]): Validator<T> {
  return expect(`one of ${choices.map(describe).join(", ")}`, (value) => choices.includes(value as T));
}

export function listOf<T>(item: Validator<T>): Validator<T[]> {
  return (value, name) => Array.from(iterable(value, name), (each, index) => item(each, `${name}[${index}]`));
}

export function recordOf<T>(item: Validator<T>): Validator<Record<string, T>> {
  return (value, name) =>
    Object.fromEntries(
      Object.entries(plainObject(value, name)).map(([key, each]) => [
        cString(key, `a key of ${name}`),
        item(each, `${name}.${key}`),
      ]),
    );
}

/** An object with these fields and no others. `undefined` stands for an optional field that is absent. */
export function objectOf<T>(fields: Fields<T>, presence: "required" | "optional"): Validator<T> {
  const validators = new Map<string, Validator<unknown>>(Object.entries(fields));
  return (value, name) => {
    const given = plainObject(value, name);
    for (const key in given) {
      if (validators.has(key)) continue;
      throw new TypeError(`${name} has no field ${describe(key)}; it takes ${[...validators.keys()].join(", ")}`);
    }
    const copy: Record<string, unknown> = {};
    for (const [key, validate] of validators) {
      const field = given[key];
      if (field !== undefined || presence === "required") copy[key] = validate(field, `${name}.${key}`);
    }
    return copy as T;
  };
}
