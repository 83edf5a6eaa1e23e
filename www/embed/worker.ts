import init, { type Action, Viewer } from "#wasm/life-page";
import { Runner } from "../life/workers/runner";
import { serve } from "../shell/workers/serve";

class ViewerRunner extends Runner<Viewer> {
  open(text: string, commands: string): string[] {
    return this.change(() => this.model.open(text, commands));
  }

  free(): void {
    this.stop();
    this.model.free();
  }
}

/** The one worker that runs every viewer on a page. */
class Viewers {
  private readonly runners = new Map<number, ViewerRunner>();

  open(id: number, text: string, commands: string): string[] {
    return this.runner(id).open(text, commands);
  }

  apply(id: number, actions: Action[]): void {
    this.runner(id).apply(actions);
  }

  frame(id: number, spare: ArrayBuffer | undefined) {
    return this.runner(id).frame(spare);
  }

  free(id: number): void {
    this.runners.get(id)?.free();
    this.runners.delete(id);
  }

  private runner(id: number): ViewerRunner {
    const runner = this.runners.get(id) ?? new ViewerRunner(new Viewer());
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
