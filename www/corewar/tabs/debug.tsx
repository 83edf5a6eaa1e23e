import type { CellReport } from "#wasm/corewar-page";
import { Button } from "../../shell/controls/buttons";
import { Section } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import { formatAddress, formatByte } from "../format";
import type { Parts } from "../parts";
import { Breakpoints } from "./breakpoints";
import { AddressLink, OriginLink } from "./links";
import ProcessCard from "./process-card";
import { ProcessList } from "./process-list";

type Props = Parts<"roster" | "playback" | "inspector" | "debug">;

function Source({ roster, inspector, origin }: Parts<"roster" | "inspector"> & Pick<CellReport, "origin">) {
  if (!origin) return <span class="soft">none</span>;
  const player = roster.players.value[origin.player - 1];
  const text = (player?.lastGood ?? player)?.source.split("\n", origin.line).at(-1);
  return (
    <>
      <OriginLink inspector={inspector} origin={origin} />
      {!origin.isIntact && <span class="soft"> (changed since)</span>}
      <code class="source-line">{text?.replace(/[#;].*/, "")}</code>
    </>
  );
}

function LastWrite({ playback, inspector, cell }: Parts<"playback" | "inspector"> & { cell: CellReport }) {
  const { lastWrite, owner, address } = cell;
  if (!lastWrite) return <span class="soft">{owner ? "never: it is as loaded" : "never"}</span>;
  const { cycle, process, pc } = lastWrite;
  const jump = () => playback.goTo({ cycle, address, process });
  return (
    <>
      by process {process} from <AddressLink inspector={inspector} address={pc} />, in{" "}
      <button type="button" class="link" data-tip="Go to that moment" onClick={jump}>
        cycle {formatCount(cycle)}
      </button>
    </>
  );
}

function CellInspector({ roster, playback, inspector, debug }: Props) {
  const cell = playback.frame.value?.cell;
  if (!cell) {
    return (
      <Section title="Cell">
        <p class="soft">Click a cell of the arena to see what it holds and who wrote it.</p>
      </Section>
    );
  }
  const owner = playback.frame.value?.status.players[cell.owner - 1];
  return (
    <Section title="Cell">
      <dl class="facts" data-testid="cell">
        <div>
          <dt>
            <code>{formatAddress(cell.address)}</code> ({cell.address})
          </dt>
          <dd class="row">
            <code>{formatByte(cell.byte)}</code>
            {owner && <Badge player={owner.number} />}
            <bdi>{owner?.name ?? "nobody's"}</bdi>
          </dd>
        </div>
        <div>
          <dt>Runs as</dt>
          <dd>
            {cell.instruction ? <code>{cell.instruction}</code> : <span class="soft">no instruction</span>}
            {cell.fault && <p class="error-text">No effect: {cell.fault}.</p>}
          </dd>
        </div>
        <div>
          <dt>Source</dt>
          <dd>
            <Source roster={roster} inspector={inspector} origin={cell.origin} />
          </dd>
        </div>
        <div>
          <dt>Written</dt>
          <dd>
            <LastWrite playback={playback} inspector={inspector} cell={cell} />
          </dd>
        </div>
      </dl>
      <div class="row">
        <Button command={debug.breakAtCell} />
        <Button command={debug.watchCell} />
      </div>
    </Section>
  );
}

/** The chosen cell, the processes and the breakpoints. */
export default function DebugTab({ roster, playback, inspector, debug }: Props) {
  return (
    <>
      <CellInspector roster={roster} playback={playback} inspector={inspector} debug={debug} />
      <ProcessList playback={playback} inspector={inspector} />
      {inspector.process.value !== undefined && <ProcessCard playback={playback} inspector={inspector} debug={debug} />}
      <Breakpoints roster={roster} inspector={inspector} />
    </>
  );
}
