/** All that a job is given. */
export interface Input {
  /** The texts of a pattern, of champions, or of whatever else is read. */
  texts: string[];
  /** How much to do: generations, frames, calls or the like. */
  count: number;
  /** A format or a zoom, for a job that several features share. */
  option?: string;
}

/** The page's three modules. `tools` has its slow jobs. */
export interface PageModules {
  life: typeof import("#wasm/life-page");
  tools: typeof import("#wasm/npm");
  corewar: typeof import("#wasm/corewar-page");
}

/**
 * Prepares, and returns the work that is timed. It is sent to a worker as text, so it can use nothing but its
 * arguments. `files` are the input's texts as bytes.
 */
export type Job<Modules> = (modules: Modules, input: Input, files: [Uint8Array, ...Uint8Array[]]) => () => unknown;

/** A program's name and arguments. `files` are the names of the input's texts, in the folder where it runs. */
export type Command = (input: Input, files: string[]) => (string | number)[];

export interface Feature {
  name: string;
  sizes: [number, number];
  unit: string;
  /** The ratio of the costs at the two sizes that the job itself calls for. */
  expected: number;
  /** Set for peak memory, in place of time. */
  measure?: "MB";
  input: (size: number) => Input;
  page?: Job<PageModules>;
  program?: Command;
  npm?: Job<typeof import("zeroplayer")>;
}
