import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { FrameLoop } from "../../shell/frame-loop";
import type { Request } from "../../shell/workers/client";
import type { Playback } from "../state/playback";
import type { WorkerApi } from "../worker";

/** While the battle plays, a panel waits this long between calls, plus this many times the last call's duration. */
const REST_MS = 100;
const REST_FACTOR = 4;

/**
 * The worker's answer to a question about the cycle shown. It is asked again when that changes, or any signal that
 * `pose` reads, but never so often as to slow the battle.
 */
export function useQuery<T>(playback: Playback, pose: () => Request<WorkerApi, T>): Signal<T | undefined> {
  const answer = useSignal<T | undefined>(undefined);
  const loop = useMemo(() => {
    const ask = async () => {
      const start = performance.now();
      answer.value = await playback.worker.query((api) => pose()(api));
      const rest = REST_MS + REST_FACTOR * (performance.now() - start);
      if (playback.playing.peek()) await new Promise((resolve) => setTimeout(resolve, rest));
      return false;
    };
    return new FrameLoop(playback.scope, ask);
  }, [playback]);
  useSignalEffect(() => {
    void [playback.cycle.value, pose()];
    if (playback.shownBattle.value) loop.request();
  });
  return answer;
}
