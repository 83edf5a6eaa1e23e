import type { Scope } from "./scope";

/** Calls `tick` in animation frames, one call at a time, so that a slow frame never has others queued behind it. */
export class FrameLoop {
  private isTicking = false;
  private isRequested = false;

  /** `tick` resolves to whether it wants another frame. Its failure becomes a notice. */
  constructor(
    private readonly scope: Scope,
    private readonly tick: (time: number) => Promise<boolean>,
  ) {}

  /** Makes sure that a tick starts after this call. */
  request(): void {
    this.isRequested = true;
    if (this.isTicking) return;
    this.isTicking = true;
    requestAnimationFrame(async (time) => {
      if (this.scope.ended.aborted) return;
      this.isRequested = false;
      const goesOn = await this.tick(time).catch(this.scope.notices.report);
      this.isTicking = false;
      if (goesOn || this.isRequested) this.request();
    });
  }
}
