import { useLayoutEffect } from "preact/hooks";
import type { Player } from "../viewer/player";

/** Playing waits while the calling dialog is open, so that what it says of the pattern stays true. */
export function usePause(player: Player): void {
  useLayoutEffect(() => {
    if (!player.playing.peek()) return;
    const timeline = player.timeline.peek();
    player.pause();
    return () => {
      if (player.timeline.peek() === timeline) player.play();
    };
  }, [player]);
}
