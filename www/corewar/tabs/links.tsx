import type { Line } from "#wasm/corewar-page";
import { formatAddress } from "../format";
import type { Parts } from "../parts";
import type { Player } from "../state/roster";

export function AddressLink({ inspector, address }: Parts<"inspector"> & { address: number }) {
  return (
    <button type="button" class="link mono" data-tip="Inspect the cell" onClick={() => inspector.inspect(address)}>
      {formatAddress(address)}
    </button>
  );
}

export function LineLink({ inspector, player, line }: Parts<"inspector"> & { player: Player; line: number }) {
  return (
    <button type="button" class="link" data-tip="Show the line" onClick={() => inspector.showSource(player.id, line)}>
      <bdi>{player.name}</bdi>, line {line}
    </button>
  );
}

/** A line of the version in the arena, by the number that it has in the text now. */
export function OriginLink({ inspector, origin }: Parts<"inspector"> & { origin: Line }) {
  const place = inspector.locate(origin);
  return place ? <LineLink inspector={inspector} {...place} /> : <span class="soft">a line since deleted</span>;
}
