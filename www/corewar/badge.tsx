/** A player's number on its colour, so that neither alone has to tell players apart. */
export function Badge({ player }: { player: number }) {
  return (
    <span class="badge" style={{ background: `var(--player-${player})` }}>
      {player}
    </span>
  );
}
