import { Crown } from "lucide-preact";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import type { Parts } from "../parts";

/** Each player's figures, above the arena. */
export function Scoreboard({ roster, playback }: Parts<"roster" | "playback">) {
  const { status, leader } = playback.frame.value ?? {};
  return (
    <ul class="scoreboard" aria-label="Players">
      {status?.players.map(({ number, name, lastLive, lives, processes }) => (
        <li key={number} data-testid="score" style={{ "--player": `var(--player-${number})` }}>
          <div class="row">
            <Badge player={number} />
            <bdi class="name">{name}</bdi>
            {number === leader && lastLive > 0 && !roster.fault.value && (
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
