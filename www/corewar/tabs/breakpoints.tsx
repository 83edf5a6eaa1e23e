import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Breakpoint } from "#wasm/corewar-page";
import { IconButton } from "../../shell/controls/buttons";
import { SelectField, TextField, Toggle } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { parseCount } from "../../shell/counts";
import { useNotices } from "../../shell/notice-list";
import { formatCount } from "../../shell/text";
import { parseAddress } from "../format";
import type { Parts } from "../parts";
import { AddressLink, LineLink } from "./links";

function parseBreakpoint(kind: Kind, text: string): Breakpoint | undefined {
  const [cycle, ends] = [parseCount(text), text.split(/-|–|\.\./).map(parseAddress)];
  if (kind === "cycle") return cycle === undefined ? undefined : { cycle };
  const [first, last] = [ends[0], ends.at(-1)];
  if (first === undefined || last === undefined || ends.length > (kind === "write" ? 2 : 1)) return undefined;
  return kind === "write" ? { watch: { first, last } } : { address: first };
}

const KINDS = {
  address: { label: "At an address", example: "2048 or 0x800" },
  cycle: { label: "At a cycle", example: "1536" },
  write: { label: "On a write to", example: "100 or 0x800-0x80f" },
};

type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.entries(KINDS).map(([kind, { label }]): [Kind, string] => [kind as Kind, label]);

function NewBreakpoint({ add }: { add(at: Breakpoint): unknown }) {
  const kind = useSignal<Kind>("address");
  const text = useSignal("");
  const error = useSignal<string | undefined>(undefined);
  const { example } = KINDS[kind.value];
  const submit = (event: Event) => {
    event.preventDefault();
    const range = kind.value === "cycle" ? "" : " Addresses go from 0 to 4095.";
    const at = parseBreakpoint(kind.value, text.value);
    error.value = at ? undefined : `Write it as ${example}.${range}`;
    if (!at) return;
    add(at);
    text.value = "";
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
      <IconButton once command={{ label: "Remove the breakpoint", icon: X, run: remove }} />
    </li>
  );
}

export function Breakpoints({ roster, inspector }: Parts<"roster" | "inspector">) {
  const { report } = useNotices();
  const { addresses = [], cycles = [], watches = [], elimination = false } = roster.state.value?.setup.stops ?? {};
  const set = (at: Breakpoint, isSet: boolean) => roster.send({ kind: "setBreakpoint", at, isSet }).catch(report);
  const linkTo = (address: number) => <AddressLink key={address} inspector={inspector} address={address} />;
  return (
    <Section title="Breakpoints">
      <ul class="entries" data-testid="breakpoints">
        {roster.players.value.flatMap((player, seat) =>
          player.breakLines?.map((line) => (
            <Entry key={`${seat}:${line}`} remove={() => roster.send({ kind: "toggleLine", player: player.id, line })}>
              Before <LineLink inspector={inspector} player={player} line={line} />
            </Entry>
          )),
        )}
        {addresses.map((address) => (
          <Entry key={`@${address}`} remove={() => set({ address }, false)}>
            Before the instruction at {linkTo(address)}
          </Entry>
        ))}
        {cycles.map((cycle) => (
          <Entry key={cycle} remove={() => set({ cycle }, false)}>
            At cycle {formatCount(cycle)}
          </Entry>
        ))}
        {watches.map((watch) => (
          <Entry key={watch} remove={() => set({ watch }, false)}>
            After a write to {linkTo(watch.first)}
            {watch.last !== watch.first && [" to ", linkTo(watch.last)]}
          </Entry>
        ))}
      </ul>
      <NewBreakpoint add={(at) => set(at, true)} />
      <Toggle
        label="Stop when a player's last process dies"
        checked={elimination}
        onChange={(on) => set("elimination", on)}
      />
      <p class="soft">For a line of source, click its number in the editor.</p>
    </Section>
  );
}
