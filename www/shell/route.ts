import { signal } from "@preact/signals";

export const GAME_NAMES = { life: "Life", corewar: "Corewar" } as const;
export type Game = keyof typeof GAME_NAMES;

/** The game that the address names: `#life` or `#corewar`. */
export const game = signal<Game>("life");

/** What follows `#game/` in the address, until the game takes it. */
export const pendingLink = signal<{ game: Game; text: string } | undefined>(undefined);

function readAddress(): void {
  const [name, ...rest] = location.hash.slice(1).split("/");
  const named = name === "corewar" ? name : "life";
  game.value = named;
  pendingLink.value = name === named && rest.join("") ? { game: named, text: rest.join("/") } : undefined;
  document.title = `${GAME_NAMES[named]} · Zeroplayer`;
}

readAddress();
addEventListener("hashchange", readAddress);
