import { Crown, OctagonPause, TriangleAlert, Trophy } from "lucide-preact";
import type { Stop } from "zeroplayer";
import { Readout } from "../shell/controls";
import { Badge } from "./badge";
import { formatAddress, formatCount } from "./format";
import { colourOf, rules } from "./state/engine";
import { frame } from "./state/playback";
import { players } from "./state/roster";

/** The referee's figures, in the top bar. */
export function Figures() {
  const { status, nextCheck = 0 } = frame.value ?? {};
  const { nbrLive, maxChecks } = rules.value ?? {};
  const compact = (count: number) => (count < 1e5 ? count : `${Math.floor(count / 1e3)}k`);
  return (
    <>
      <Readout label="Cycle" width={6} testId="cycle">
        {status?.cycle ?? 0}
      </Readout>
      <Readout
        label="To die"
        width={5}
        testId="cycle-to-die"
        tip={`CYCLE_TO_DIE. The next check is in cycle ${nextCheck}`}
      >
        {status?.cycleToDie}
      </Readout>
      <Readout label="Delta" width={5} testId="cycle-delta" tip="CYCLE_DELTA: how much the cycle to die drops at once">
        {status?.cycleDelta}
      </Readout>
      <Readout label="Lives" width={8} testId="lives" tip="Lives in this period, against NBR_LIVE">
        {status && `${compact(status.lives)}/${nbrLive}`}
      </Readout>
      <Readout label="Checks" width={6} testId="checks" tip="Checks since the last drop, against MAX_CHECKS">
        {status && `${status.checks}/${maxChecks}`}
      </Readout>
      <Readout label="Processes" width={9} testId="processes">
        {status && formatCount(status.processes)}
      </Readout>
    </>
  );
}

/** Each player's figures, above the arena. */
export function Scoreboard() {
  const { status, leader } = frame.value ?? {};
  return (
    <ul class="scoreboard" aria-label="Players">
      {status?.players.map(({ number, name, lastLive, lives, processes }) => (
        <li key={number} data-testid="score" style={{ "--player": colourOf(number) }}>
          <div class="row">
            <Badge player={number} />
            <bdi class="name">{name}</bdi>
            {number === leader && lastLive > 0 && (
              <span class="crown" role="img" aria-label="Last reported alive" data-tip="Last reported alive">
                <Crown size={13} aria-hidden />
              </span>
            )}
            <span class="soft count">{formatCount(processes)} proc.</span>
          </div>
          <div class="row soft">
            <span>
              last live <b>{lastLive || "–"}</b>
            </span>
            <span class="count" data-tip="Lives in this period">
              lives <b>{formatCount(lives)}</b>
            </span>
          </div>
        </li>
      ))}
    </ul>
  );
}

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
