/** Checks data that comes from storage or a link, and gives it its type. Throws if it has another shape. */
export type Parser<T> = (value: unknown) => T;

function guard<T>(expected: string, test: (value: unknown) => boolean): Parser<T> {
  return (value) => {
    if (!test(value)) throw new Error(`expected ${expected}`);
    return value as T;
  };
}

export const text = guard<string>("text", (value) => typeof value === "string");
export const flag = guard<boolean>("true or false", (value) => typeof value === "boolean");

export function number(least = -Infinity, most = Infinity): Parser<number> {
  return guard(
    "a number in range",
    (value) => Number.isFinite(value) && Number(value) >= least && Number(value) <= most,
  );
}

export function oneOf<const T>(choices: readonly T[]): Parser<T> {
  return guard(`one of ${choices.join(", ")}`, (value) => choices.includes(value as T));
}

export function optional<T>(parse: Parser<T>): Parser<T | undefined> {
  return (value) => (value === undefined || value === null ? undefined : parse(value));
}

export function list<T>(parse: Parser<T>): Parser<T[]> {
  return (value) => guard<unknown[]>("a list", Array.isArray)(value).map(parse);
}

export function record<T extends object>(fields: { [Name in keyof T]-?: Parser<T[Name]> }): Parser<T> {
  return (value) => {
    const found = guard<Record<string, unknown>>("a record", (it) => typeof it === "object" && it !== null)(value);
    const entries = Object.entries<Parser<unknown>>(fields).map(([name, parse]) => [name, parse(found[name])]);
    return Object.fromEntries(entries) as T;
  };
}
