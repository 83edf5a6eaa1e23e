import { X } from "lucide-preact";
import type { ProcessReport } from "#wasm/corewar-page";
import { IconButtons } from "../../shell/controls/buttons";
import { counted } from "../../shell/text";
import { Badge } from "../badge";
import type { Parts } from "../parts";
import { AddressLink, OriginLink } from "./links";

/** Large numbers are nearly always bytes of code, which read better in hexadecimal. */
function formatRegister(value: number): string {
  return Math.abs(value) < 1e6 ? String(value) : `0x${(value >>> 0).toString(16).padStart(8, "0")}`;
}

function Details({ inspector, process }: Parts<"inspector"> & { process: ProcessReport }) {
  const { pc, instruction, pending, wait, carry, lastLive, registers } = process;
  const isOverwritten = pending !== undefined && instruction?.split(" ")[0] !== pending;
  return (
    <>
      <p class="row wrap">
        <AddressLink inspector={inspector} address={pc} />
        <code>{isOverwritten ? `${pending} (since overwritten)` : (instruction ?? "no instruction")}</code>
        <span class="soft">
          {pending ? `runs in ${counted(wait ?? 0, "cycle")}` : instruction ? "not fetched yet" : "moves on a byte"}
        </span>
      </p>
      <dl class="registers">
        {[...registers.entries()].map(([index, value]) => (
          <div
            key={index}
            class={value === 0 ? "soft" : undefined}
            data-tip={Math.abs(value) >= 1e6 ? value : undefined}
          >
            <dt>r{index + 1}</dt>
            <dd>{formatRegister(value)}</dd>
          </div>
        ))}
      </dl>
      <p class="row wrap soft">
        <span>
          carry <b>{Number(carry)}</b>
        </span>
        <span>
          last live <b>{lastLive || "never"}</b>
        </span>
        {process.origin && (
          <span>
            <OriginLink inspector={inspector} origin={process.origin} />
            {!process.origin.isIntact && " (changed since)"}
          </span>
        )}
      </p>
    </>
  );
}

/** The process being followed. */
export default function ProcessCard({ playback, inspector, debug }: Parts<"playback" | "inspector" | "debug">) {
  const process = playback.frame.value?.process;
  const stopFollowing = { label: "Stop following", icon: X, run: () => (inspector.process.value = undefined) };
  return (
    <section class="process-card" data-testid="process" aria-label="The process being followed">
      <header class="row">
        {process && <Badge player={process.player} />}
        <h2>Process {inspector.process.value}</h2>
        <IconButtons commands={[debug.previousInstruction, debug.nextInstruction, stopFollowing]} />
      </header>
      {process ? (
        <Details inspector={inspector} process={process} />
      ) : (
        <p class="soft">Not alive in this cycle. Step to find it.</p>
      )}
    </section>
  );
}
