import type { CellReport } from "zeroplayer";
import { Button } from "../../shell/controls/buttons";
import { Section } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import { breakAtCell, watchCell } from "../commands";
import { formatAddress, formatByte } from "../format";
import { chosenProcess } from "../state/debugging";
import { frame, seek } from "../state/playback";
import { players } from "../state/roster";
import { Breakpoints } from "./breakpoints";
import { AddressLink, LineLink } from "./links";
import { ProcessCard } from "./process-card";
import { ProcessList } from "./process-list";

function Source({ origin }: CellReport) {
  if (!origin) return <span class="soft">none</span>;
  const text = players.value[origin.player - 1]?.fighter.value.source.split("\n", origin.line).at(-1);
  return (
    <>
      <LineLink {...origin} />
      {!origin.isIntact && <span class="soft"> (changed since)</span>}
      <code class="source-line">{text?.replace(/[#;].*/, "")}</code>
    </>
  );
}

function LastWrite({ lastWrite, owner }: CellReport) {
  if (!lastWrite) return <span class="soft">{owner ? "never: it is as loaded" : "never"}</span>;
  const { cycle, process, pc } = lastWrite;
  const jump = () => {
    chosenProcess.value = process;
    seek(cycle);
  };
  return (
    <>
      by process {process} from <AddressLink address={pc} />, in{" "}
      <button type="button" class="link" data-tip="Go to that moment" onClick={jump}>
        cycle {formatCount(cycle)}
      </button>
    </>
  );
}

function CellInspector() {
  const cell = frame.value?.cell;
  if (!cell) {
    return (
      <Section title="Cell">
        <p class="soft">Click a cell of the arena to see what it holds and who wrote it.</p>
      </Section>
    );
  }
  const owner = frame.value?.status.players[cell.owner - 1];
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
            <Source {...cell} />
          </dd>
        </div>
        <div>
          <dt>Written</dt>
          <dd>
            <LastWrite {...cell} />
          </dd>
        </div>
      </dl>
      <div class="row">
        <Button command={breakAtCell} />
        <Button command={watchCell} />
      </div>
    </Section>
  );
}

/** The chosen cell, the processes and the breakpoints. */
export default function DebugTab() {
  return (
    <>
      <CellInspector />
      <ProcessList />
      {chosenProcess.value !== undefined && <ProcessCard />}
      <Breakpoints />
    </>
  );
}
