import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useNotices } from "../../shell/notice-list";
import type { Request } from "../../shell/workers/client";
import type { Playback } from "../state/playback";
import type { WorkerApi } from "../worker";

/** While the battle plays, a panel rests this long between questions, plus this many times what the last one took. */
const REST_MS = 100;
const REST_FACTOR = 4;

type Question<T> = Request<WorkerApi, T>;

/**
 * The worker's answer to a question about the cycle shown. It is asked again when that changes, or any signal that
 * `pose` reads, but never so often as to slow the battle.
 */
export function useQuery<T>(playback: Playback, pose: () => Question<T>): Signal<T | undefined> {
  const { report } = useNotices();
  const answer = useSignal<T | undefined>(undefined);
  const { current: state } = useRef<{ next?: Question<T>; isBusy: boolean }>({ isBusy: false });

  const ask = async () => {
    state.isBusy = true;
    for (let question = state.next; question; question = state.next) {
      state.next = undefined;
      const start = performance.now();
      await playback.worker.query(question).then((it) => (answer.value = it), report);
      const rest = REST_MS + REST_FACTOR * (performance.now() - start);
      if (playback.playing.peek()) await new Promise((resolve) => setTimeout(resolve, rest));
    }
    state.isBusy = false;
  };

  useSignalEffect(() => {
    void playback.cycle.value;
    state.next = playback.shownBattle.value ? pose() : undefined;
    if (!state.isBusy) void ask();
  });
  return answer;
}
