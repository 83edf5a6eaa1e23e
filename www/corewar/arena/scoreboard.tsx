import type { ReadonlySignal } from "@preact/signals";
import { Crown } from "lucide-preact";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import type { Playback } from "../state/playback";

/** Each player's figures, above the arena. */
export function Scoreboard({ playback, fault }: { playback: Playback; fault: ReadonlySignal<string | undefined> }) {
  const { status, leader } = playback.frame.value ?? {};
  return (
    <ul class="scoreboard" aria-label="Players">
      {status?.players.map(({ number, name, lastLive, lives, processes }) => (
        <li key={number} data-testid="score" style={{ "--player": `var(--player-${number})` }}>
          <div class="row">
            <Badge player={number} />
            <bdi class="name">{name}</bdi>
            {number === leader && lastLive > 0 && !fault.value && (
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
