/** Checks data that comes from storage, a file or a link, and gives it its type. Throws if it has another shape. */
export type Parser<T> = (value: unknown) => T;

/** Names the part that is wrong, as in "champions[2].source should be text". */
export class ShapeError extends Error {
  constructor(
    readonly expected: string,
    readonly path = "",
  ) {
    super(`${path.replace(/^\./, "") || "its content"} should be ${expected}`);
  }
}

function parsePart<T>(step: string, parse: Parser<T>, value: unknown): T {
  try {
    return parse(value);
  } catch (error) {
    throw error instanceof ShapeError ? new ShapeError(error.expected, step + error.path) : error;
  }
}

function guard<T>(expected: string, test: (value: unknown) => boolean): Parser<T> {
  return (value) => {
    if (!test(value)) throw new ShapeError(expected);
    return value as T;
  };
}

export const anything: Parser<unknown> = (value) => value;
export const text = guard<string>("text", (value) => typeof value === "string");
export const flag = guard<boolean>("true or false", (value) => typeof value === "boolean");
export const number = guard<number>("a number", Number.isFinite);

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): Parser<number> {
  return guard(
    `a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ""}`,
    (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  );
}

export function oneOf<const T>(choices: readonly T[]): Parser<T> {
  return guard(choices.join(" or "), (value) => choices.includes(value as T));
}

export function optional<T>(parse: Parser<T>): Parser<T | undefined> {
  return (value) => (value === undefined || value === null ? undefined : parse(value));
}

export function list<T>(parse: Parser<T>, least = 0, most = Infinity): Parser<T[]> {
  const parseItems = guard<unknown[]>(
    most < Infinity ? `a list of ${least} to ${most} entries` : "a list",
    (value) => Array.isArray(value) && value.length >= least && value.length <= most,
  );
  return (value) => parseItems(value).map((item, index) => parsePart(`[${index}]`, parse, item));
}

export function record<T extends object>(fields: { [Name in keyof T]-?: Parser<T[Name]> }): Parser<T> {
  return (value) => {
    const found = guard<Record<string, unknown>>("a record", (it) => typeof it === "object" && it !== null)(value);
    const parsers = Object.entries<Parser<unknown>>(fields);
    return Object.fromEntries(parsers.map(([name, parse]) => [name, parsePart(`.${name}`, parse, found[name])])) as T;
  };
}
