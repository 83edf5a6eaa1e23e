import { Readout } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import type { Parts } from "../parts";

const SHORT = new Intl.NumberFormat("en", { notation: "compact", roundingMode: "floor" });

/** In at most four characters. */
const compact = (count: number): string => (count < 1e4 ? `${count}` : SHORT.format(count));

/** The figures of the battle, in the top bar. */
export function Readouts({ roster, playback }: Parts<"roster" | "playback">) {
  const { status, nextCheck = 0 } = playback.frame.value ?? {};
  const { nbrLive, maxChecks } = roster.reference.value ?? {};
  const cycleToDieTip = `CYCLE_TO_DIE. The next check is in cycle ${nextCheck}`;
  return (
    <>
      <Readout label="Cycle" width={6} testId="cycle">
        {status?.cycle ?? 0}
      </Readout>
      <Readout label="To die" width={4} testId="cycle-to-die" tip={cycleToDieTip}>
        {status?.cycleToDie}
      </Readout>
      <Readout label="Delta" width={2} testId="cycle-delta" tip="CYCLE_DELTA: how much the cycle to die drops at once">
        {status?.cycleDelta}
      </Readout>
      <Readout label="Lives" width={7} testId="lives" tip="Lives in this period, against NBR_LIVE">
        {status && `${compact(status.lives)}/${nbrLive}`}
      </Readout>
      <Readout label="Checks" width={5} testId="checks" tip="Checks since the last drop, against MAX_CHECKS">
        {status && `${status.checks}/${maxChecks}`}
      </Readout>
      <Readout label="Processes" width={9} testId="processes">
        {status && formatCount(status.processes)}
      </Readout>
    </>
  );
}
