import { type Game, pendingLink } from "./route";
import type { Parser } from "./shape";

// A share link is `#GAME/VERSION/DATA`, where DATA is JSON, deflated with a checksum, in URL-safe base64.
const VERSION = 1;
const MOST_CHARACTERS = 32_000;
/** The most that a link may inflate to. */
export const MOST_LINK_BYTES = 4 << 20;

export class LinkTooLarge extends Error {
  constructor() {
    super(`this is too large for a link, which holds ${MOST_CHARACTERS.toLocaleString("en")} characters`);
  }
}

/** A link to this page that carries a value. Throws `LinkTooLarge`. */
export async function makeLink(game: Game, value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MOST_LINK_BYTES) throw new LinkTooLarge();
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length > MOST_CHARACTERS) throw new LinkTooLarge();
  return new URL(`#${game}/${VERSION}/${data}`, location.href).href;
}

async function inflate(data: string): Promise<string> {
  if (data.length > MOST_CHARACTERS) throw new LinkTooLarge();
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_LINK_BYTES) throw new LinkTooLarge();
      output.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped),
  ).text();
}

async function readLink<T>(text: string, parse: Parser<T>): Promise<T> {
  const [version, data = ""] = text.split("/");
  if (Number(version) > VERSION) throw new Error("this link was made by a newer release of Zeroplayer");
  try {
    return parse(JSON.parse(await inflate(data)));
  } catch (cause) {
    throw new Error("this link is damaged, cut short or too large, and could not be opened", { cause });
  }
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
  return readLink(link.text, parse);
}
