import init, { type Action, Viewer } from "#wasm/life-page";
import { Runner } from "../life/workers/runner";
import { serve } from "../shell/workers/serve";

/** The one worker that runs every viewer on a page. */
class Viewers {
  private readonly runners = new Map<number, Runner<Viewer>>();

  open(id: number, text: string, commands: string): string[] {
    return this.change(id, (viewer) => viewer.open(text, commands));
  }

  apply(id: number, actions: Action[]): void {
    this.change(id, (viewer) => actions.map((action) => viewer.apply(action)));
  }

  frame(id: number, spare: ArrayBuffer | undefined) {
    return this.runner(id).frame(spare);
  }

  free(id: number): void {
    this.runners.get(id)?.free();
    this.runners.delete(id);
  }

  private change<Result>(id: number, run: (viewer: Viewer) => Result): Result {
    const runner = this.runner(id);
    try {
      return run(runner.model);
    } finally {
      runner.resume();
    }
  }

  private runner(id: number): Runner<Viewer> {
    const runner = this.runners.get(id) ?? new Runner(new Viewer());
    this.runners.set(id, runner);
    return runner;
  }
}

export type { Viewers };

// This code comes from a blob, so that it works across origins. The worker's name tells it where the module is.
serve(
  () => init({ module_or_path: self.name }),
  () => new Viewers(),
);
