import type { Signal } from "@preact/signals";
import { FileSearch, RefreshCw } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../shell/controls/buttons";
import { CountField } from "../../shell/controls/count-field";
import { Toggle } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { pickFiles } from "../../shell/files";
import { useNotices } from "../../shell/notice-list";
import type { Parts } from "../parts";
import { Stale } from "./stale";
import { useQuery } from "./use-query";

const MAX_LINES = 300;
/** The reference's `-v` bits. */
const LEVELS = { Lives: 1, Cycles: 2, Operations: 4, Deaths: 8, Moves: 16 };

/** How long the search for earlier lines may keep the battle waiting. */
const SEARCH_MS = 40;

interface Props extends Parts<"playback" | "logCheck"> {
  /** The `-v` bits that are shown, and whether `aff` is. */
  filter: Signal<{ mask: number; aff: boolean }>;
}

function Lines({ playback, filter }: Omit<Props, "logCheck">) {
  const scroller = useRef<HTMLDivElement>(null);
  const { value: log } = useQuery(playback, () => {
    const { mask, aff } = filter.value;
    return (api) => api.logTail(mask, aff, MAX_LINES, SEARCH_MS);
  });
  useLayoutEffect(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }), [log]);
  const lines = log?.lines ?? [];
  const seek = (cycle: number) => playback.jump({ seek: cycle });
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={scroller} class="log" aria-label="Log lines" tabIndex={0} data-testid="log">
        {log && !log.isWhole && <p class="soft">For earlier lines, go back in the battle.</p>}
        {log && lines.length === 0 && <p class="soft">Nothing of these kinds has happened yet.</p>}
        {lines.map(({ cycle, text }, index) => (
          <div key={index}>
            {cycle !== lines[index - 1]?.cycle && (
              <button type="button" tabIndex={-1} class="soft" data-tip="Go to this cycle" onClick={() => seek(cycle)}>
                {cycle}
              </button>
            )}
            <samp>{text}</samp>
          </div>
        ))}
      </section>
      {log?.printed && (
        <Section title="Printed by aff">
          <samp class="printed" data-testid="printed">
            {log.printed}
          </samp>
        </Section>
      )}
    </>
  );
}

function CheckMyVm({ logCheck }: Parts<"logCheck">) {
  const notices = useNotices();
  const { result, dumpCycle } = logCheck;
  const check = result.value;
  const verdict = result.current?.verdict;
  const choose = () => pickFiles(([file]) => notices.perform(() => logCheck.check(file)));
  return (
    <Section title="Check my VM">
      {!check && (
        <p class="soft">Drop your VM's -v output or dump of this battle, and land where it first goes wrong.</p>
      )}
      {check?.verdict && !verdict && <Stale reason={`${check.file.name} was compared with another battle or cycle.`} />}
      {verdict && (
        <samp class={verdict.isSame ? "verdict same" : "verdict"} role="status" data-testid="verdict">
          {verdict.report}
        </samp>
      )}
      {check?.progress !== undefined ? (
        <div class="row">
          <progress aria-label="Share of the log read" value={check.progress} />
          <Button once command={{ label: "Cancel", run: () => logCheck.cancel() }} />
        </div>
      ) : (
        <div class="row check">
          <CountField
            label="Cycle of a dump"
            empty={{ meaning: "work it out", onChange: () => (dumpCycle.value = undefined) }}
            value={dumpCycle.value}
            onChange={(it) => (dumpCycle.value = it)}
          />
          {check && <Button command={{ label: "Again", icon: RefreshCw, run: () => logCheck.check(check.file) }} />}
          <Button command={{ label: "Choose a log", icon: FileSearch, run: choose }} />
        </div>
      )}
    </Section>
  );
}

/** The end of the reference's log at the cycle shown, and the check of another VM's. */
export default function LogTab({ playback, logCheck, filter }: Props) {
  const { mask, aff } = filter.value;
  const toggleLevel = (bit: number) => (filter.value = { mask: mask ^ bit, aff });
  return (
    <div class="log-tab">
      <fieldset class="levels" aria-label="Kinds of line">
        {Object.entries(LEVELS).map(([name, bit]) => (
          <Toggle key={bit} label={`${name} (${bit})`} checked={(mask & bit) > 0} onChange={() => toggleLevel(bit)} />
        ))}
        <Toggle label="aff" checked={aff} onChange={(on) => (filter.value = { mask, aff: on })} />
      </fieldset>
      <Lines playback={playback} filter={filter} />
      <CheckMyVm logCheck={logCheck} />
    </div>
  );
}
