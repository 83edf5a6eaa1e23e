import { type Game, pendingLink } from "../route";
import { decodeLink, encodeLink } from "./link-format";
import type { Parser } from "./shape";

/** A link to this page that carries a value. Throws `LinkTooLarge`. */
export async function makeLink(game: Game, value: unknown): Promise<string> {
  return new URL(`#${game}/${await encodeLink(value)}`, location.href).href;
}

/** Takes a share link out of the address, so that a reload keeps later work. */
export function forgetLink(): void {
  if (location.hash.includes("/")) history.replaceState(null, "", location.hash.split("/")[0]);
}

/**
 * The value in the address's share link, if there is one for this game. Inside an `effect`, this runs again for each
 * link that is opened. With `keepInAddress`, call `forgetLink` once the user's work has moved on from it.
 */
export function takeLink<T>(game: Game, parse: Parser<T>, { keepInAddress = false } = {}): Promise<T> | undefined {
  const link = pendingLink.value;
  if (link?.game !== game) return undefined;
  pendingLink.value = undefined;
  if (!keepInAddress) forgetLink();
  return decodeLink(link.text, parse);
}
