import { OctagonPause, TriangleAlert, Trophy } from "lucide-preact";
import type { Stop } from "#wasm/corewar-page";
import { formatAddress } from "../format";
import type { Parts } from "../parts";

function describeStop(stop: Stop): string {
  switch (stop.kind) {
    case "instruction":
      return `Breakpoint: process ${stop.process} is about to run the instruction at ${formatAddress(stop.address)}.`;
    case "write":
      return `Watchpoint: process ${stop.process} has written to ${formatAddress(stop.address)}.`;
    case "elimination":
      return `The last process of player ${stop.player} has died.`;
    case "cycle":
      return "Breakpoint on this cycle.";
  }
}

/** The line under the arena: who won and why, what stopped the battle, or that it is out of date. */
export function Outcome({ roster, playback, onWhy }: Parts<"roster" | "playback"> & { onWhy: () => void }) {
  const { status, verdict, stop } = playback.frame.value ?? {};
  // The result is shown only if the arena holds the sources as they now read.
  const isCurrent = playback.isShown.value && !roster.isAhead && !roster.fault.value;
  const winner = isCurrent ? status?.players.find((player) => player.number === status.winner) : undefined;
  const instead = roster.players.value.every((player) => player.lastGood || !player.refusal)
    ? "The arena has its last version that assembled."
    : "Its seat stays empty until it assembles.";
  const warning =
    roster.fault.value &&
    !roster.state.value?.mixture &&
    `${roster.fault.value}${verdict ? ", so no winner is named" : ""}. ${instead}`;
  const text = (isCurrent && verdict) || (stop && !verdict ? describeStop(stop) : warning);
  const Icon = winner ? Trophy : stop ? OctagonPause : TriangleAlert;
  return (
    <p class="row outcome" role="status" data-tip={text || undefined}>
      {text && <Icon size={15} aria-hidden />}
      <strong data-testid="winner">
        {winner && (
          <>
            Player {winner.number}, <bdi>{winner.name}</bdi>, wins.
          </>
        )}
      </strong>
      {isCurrent && verdict && (
        <button type="button" class="link" onClick={onWhy}>
          Why?
        </button>
      )}
      <span data-testid="outcome">{text}</span>
    </p>
  );
}
