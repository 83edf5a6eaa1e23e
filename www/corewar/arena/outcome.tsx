import { OctagonPause, TriangleAlert, Trophy } from "lucide-preact";
import type { Stop } from "zeroplayer";
import { formatAddress } from "../format";
import { frame } from "../state/playback";
import { players } from "../state/roster";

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
export function Outcome() {
  const { status, verdict, stop } = frame.value ?? {};
  const winner = status?.players.find((player) => player.number === status.winner);
  const faulty = players.value.findIndex((player) => player.refusal);
  const warning = faulty >= 0 && `Player ${faulty + 1} has errors. The arena has its last version that assembled.`;
  const text = verdict ?? (stop ? describeStop(stop) : warning);
  const Icon = winner ? Trophy : stop ? OctagonPause : TriangleAlert;
  return (
    <p class="outcome" role="status" data-tip={text || undefined}>
      {text && <Icon size={15} aria-hidden />}
      <strong data-testid="winner">
        {winner && (
          <>
            Player {winner.number}, <bdi>{winner.name}</bdi>, wins.
          </>
        )}
      </strong>
      <span data-testid="outcome">{text}</span>
    </p>
  );
}
