import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { IconButton } from "../../shell/controls/buttons";
import { SelectField, TextField, Toggle } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { parseCount } from "../../shell/counts";
import { formatCount } from "../../shell/text";
import { parseAddress } from "../format";
import { breakAddresses, breakCycles, breakOnElimination, toggled, toggleWatch, watches } from "../state/debugging";
import { players } from "../state/roster";
import { AddressLink, LineLink } from "./links";

const including = (list: number[], item: number) => (list.includes(item) ? list : toggled(list, item));

/** Each adds what the text stands for, or returns false. */
const KINDS = {
  address: {
    label: "At an address",
    example: "2048 or 0x800",
    add(text: string) {
      const address = parseAddress(text);
      if (address !== undefined) breakAddresses.value = including(breakAddresses.value, address);
      return address !== undefined;
    },
  },
  cycle: {
    label: "At a cycle",
    example: "1536",
    add(text: string) {
      const cycle = parseCount(text);
      if (cycle !== undefined) breakCycles.value = including(breakCycles.value, cycle);
      return cycle !== undefined;
    },
  },
  write: {
    label: "On a write to",
    example: "100 or 0x800-0x80f",
    add(text: string) {
      const ends = text.split(/-|–|\.\./).map(parseAddress);
      const [first, last] = [ends[0], ends.at(-1)];
      if (first === undefined || last === undefined || ends.length > 2) return false;
      if (!watches.value.some((it) => it.first === first && it.last === last)) toggleWatch({ first, last });
      return true;
    },
  },
};

type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.entries(KINDS).map(([kind, { label }]): [Kind, string] => [kind as Kind, label]);

function NewBreakpoint() {
  const kind = useSignal<Kind>("address");
  const text = useSignal("");
  const error = useSignal<string | undefined>(undefined);
  const { add, example } = KINDS[kind.value];
  const submit = (event: Event) => {
    event.preventDefault();
    const range = kind.value === "cycle" ? "" : " Addresses go from 0 to 4095.";
    error.value = add(text.value) ? undefined : `Write it as ${example}.${range}`;
    if (!error.value) text.value = "";
  };
  return (
    <form class="row new-breakpoint" onSubmit={submit}>
      <SelectField label="Stop" value={kind.value} choices={KIND_NAMES} onChange={(it) => (kind.value = it)} />
      <TextField
        label="Where"
        error={error.value}
        placeholder={example}
        value={text.value}
        onInput={(typed) => (text.value = typed)}
      />
      <button type="submit" class="button">
        Add
      </button>
    </form>
  );
}

function Entry({ remove, children }: { remove(): unknown; children: ComponentChildren }) {
  return (
    <li>
      <span class="grow">{children}</span>
      <IconButton command={{ label: "Remove the breakpoint", icon: X, run: remove }} />
    </li>
  );
}

export function Breakpoints() {
  return (
    <Section title="Breakpoints">
      <ul class="entries" data-testid="breakpoints">
        {players.value.flatMap(({ breakLines }, seat) =>
          breakLines.value.map((line) => (
            <Entry key={`${seat}:${line}`} remove={() => (breakLines.value = toggled(breakLines.value, line))}>
              Before <LineLink player={seat + 1} line={line} />
            </Entry>
          )),
        )}
        {breakAddresses.value.map((address) => (
          <Entry key={`@${address}`} remove={() => (breakAddresses.value = toggled(breakAddresses.value, address))}>
            Before the instruction at <AddressLink address={address} />
          </Entry>
        ))}
        {breakCycles.value.map((cycle) => (
          <Entry key={cycle} remove={() => (breakCycles.value = toggled(breakCycles.value, cycle))}>
            At cycle {formatCount(cycle)}
          </Entry>
        ))}
        {watches.value.map((watch) => (
          <Entry key={watch} remove={() => toggleWatch(watch)}>
            After a write to <AddressLink address={watch.first} />
            {watch.last !== watch.first && [" to ", <AddressLink key="last" address={watch.last} />]}
          </Entry>
        ))}
      </ul>
      <NewBreakpoint />
      <Toggle
        label="Stop when a player's last process dies"
        checked={breakOnElimination.value}
        onChange={(on) => (breakOnElimination.value = on)}
      />
      <p class="soft">For a line of source, click its number in the editor.</p>
    </Section>
  );
}
