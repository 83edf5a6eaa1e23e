// A browser kills a tab that takes too much memory without any event, and the reload would run into the same crash.
import { attempt } from "../../shell/documents/document";
import type { Scope } from "../../shell/scope";

const KEY = "zeroplayer/life/busy";

/** Returns whether this tab last ended in the middle of work, and watches for that from now on. `isBusy` reads signals. */
export function watchForCrash(scope: Scope, isBusy: () => boolean): boolean {
  const hasCrashed = attempt(() => sessionStorage.getItem(KEY)) === "true";
  const mark = (isAtRisk: boolean) => void attempt(() => sessionStorage.setItem(KEY, `${isAtRisk}`));
  // A hidden tab may be discarded to make room for others, which is no fault of its pattern.
  const update = () => mark(isBusy() && !document.hidden);
  scope.effect(update);
  document.addEventListener("visibilitychange", update, { signal: scope.ended });
  addEventListener("pagehide", () => mark(false), { signal: scope.ended });
  return hasCrashed;
}
