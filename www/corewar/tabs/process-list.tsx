import { useComputed, useSignal } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import { Options } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import { formatAddress } from "../format";
import type { Parts } from "../parts";
import { useQuery } from "./use-query";

const ROW_PX = 24;
const SHOWN_ROWS = 9;
/** Browsers cap an element's height. A longer list scrolls by more rows for each pixel. */
const TALLEST_PX = 8_000_000;

/** Every process, newest first. Only the rows in view are fetched and drawn. */
export function ProcessList({ playback, inspector }: Parts<"playback" | "inspector">) {
  const players = useComputed(() => playback.frame.value?.status.players ?? []);
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const filter = useSignal(0);
  const scrolled = useSignal(0);
  const player = useComputed(() => (filter.value <= players.value.length && filter.value) || undefined);
  const count = useComputed(() => {
    const status = playback.frame.value?.status;
    return (player.value ? status?.players[player.value - 1] : status)?.processes ?? 0;
  });
  const hiddenRows = useComputed(() => Math.max(0, count.value - SHOWN_ROWS));
  const rowPitch = useComputed(() => Math.min(ROW_PX, TALLEST_PX / Math.max(1, hiddenRows.value)));
  const skip = useComputed(() => Math.min(Math.round(scrolled.value / rowPitch.value), hiddenRows.value));
  const page = useQuery(playback, () => {
    const [first, of] = [skip.value, player.value];
    return async (api) => ({ skip: first, rows: await api.processes(first, SHOWN_ROWS, of) });
  });
  const { rows = [], skip: firstRow = 0 } = page.value ?? {};
  const chosenRow = rows.findIndex((row) => row.number === inspector.process.value);

  const moveWithArrows = async (event: KeyboardEvent) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const index = Math.max(0, chosenRow < 0 ? firstRow : firstRow + chosenRow + by);
    const [next] = await playback.worker.query((api) => api.processes(index, 1, player.value));
    if (!next) return;
    inspector.process.value = next.number;
    list.current?.scrollTo({ top: Math.min(Math.max(firstRow, index - SHOWN_ROWS + 1), index) * rowPitch.value });
  };

  return (
    <section class="section">
      <div class="row spread">
        <h2 class="caption">Processes: {formatCount(count.value)}</h2>
        <select
          aria-label="Whose processes"
          value={player.value ?? 0}
          onChange={(event) => (filter.value = Number(event.currentTarget.value))}
        >
          <option value={0}>All players</option>
          <Options choices={players.value.map(({ name }, seat) => [seat + 1, `${seat + 1}: ${name}`])} />
        </select>
      </div>
      <div class="process-list" style={{ "--row": `${ROW_PX}px` }}>
        <div class="process-row caption" aria-hidden>
          <span>Number</span>
          <span>At</span>
          <span>Pending</span>
          <span>Wait</span>
          <span>Carry</span>
          <span>Last live</span>
        </div>
        <div
          ref={list}
          role="listbox"
          tabIndex={0}
          aria-label="Processes, newest first"
          aria-activedescendant={chosenRow < 0 ? undefined : `${id}-${chosenRow}`}
          style={{ maxHeight: `${SHOWN_ROWS * ROW_PX}px` }}
          onScroll={(event) => (scrolled.value = event.currentTarget.scrollTop)}
          onKeyDown={moveWithArrows}
        >
          <div class="process-rows">
            {rows.map(({ number, player, pc, pending, wait, carry, lastLive }, index) => (
              <div
                key={index}
                id={`${id}-${index}`}
                class="process-row"
                role="option"
                tabIndex={-1}
                aria-selected={index === chosenRow}
                aria-posinset={firstRow + index + 1}
                aria-setsize={count.value}
                onPointerDown={() => (inspector.process.value = number)}
              >
                <span class="row">
                  <Badge player={player} /> {number}
                </span>
                <code>{formatAddress(pc)}</code>
                <code>{pending ?? "–"}</code>
                <span>{pending ? wait : "–"}</span>
                <span>{Number(carry)}</span>
                <span>{lastLive || "–"}</span>
              </div>
            ))}
          </div>
          <div style={{ height: `${hiddenRows.value * rowPitch.value}px` }} />
        </div>
      </div>
    </section>
  );
}
