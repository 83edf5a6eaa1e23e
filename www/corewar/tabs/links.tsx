import type { Origin } from "zeroplayer";
import { inspect } from "../arena/view";
import { formatAddress } from "../format";
import { players, showSource } from "../state/roster";

export function AddressLink({ address }: { address: number }) {
  return (
    <button type="button" class="link mono" data-tip="Inspect the cell" onClick={() => inspect(address)}>
      {formatAddress(address)}
    </button>
  );
}

export function LineLink({ player: seat, line }: Pick<Origin, "player" | "line">) {
  const player = players.value[seat - 1];
  return (
    <button type="button" class="link" data-tip="Show the line" onClick={() => showSource(player, line)}>
      <bdi>{player?.name}</bdi>, line {line}
    </button>
  );
}
