// A share link is `#GAME/VERSION/DATA`, where DATA is JSON, deflated with a checksum, in URL-safe base64.

import { formatCount } from "../text";
import { fromBase64, toBase64 } from "./base64";
import type { Parser } from "./shape";

const VERSION = 1;
const MOST_CHARACTERS = 32_000;
const MOST_INFLATED_MIB = 4;
export const MOST_LINK_BYTES = MOST_INFLATED_MIB << 20;

export class LinkTooLarge extends Error {
  constructor() {
    const most = `${formatCount(MOST_CHARACTERS)} characters, or ${MOST_INFLATED_MIB} MiB before compression`;
    super(`this is too large for a link, which holds ${most}`);
  }
}

/** What follows `#GAME/`. Throws `LinkTooLarge`. */
export async function encodeLink(value: unknown): Promise<string> {
  const json = new Blob([JSON.stringify(value)]);
  if (json.size > MOST_LINK_BYTES) throw new LinkTooLarge();
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const data = toBase64(new Uint8Array(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (data.length > MOST_CHARACTERS) throw new LinkTooLarge();
  return `${VERSION}/${data}`;
}

async function inflate(data: string): Promise<string> {
  const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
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

export async function decodeLink<T>(link: string, parse: Parser<T>): Promise<T> {
  const [version, data = ""] = link.split("/");
  if (Number(version) > VERSION) throw new Error("this link was made by a newer release of Zeroplayer");
  try {
    if (data.length > MOST_CHARACTERS) throw new LinkTooLarge();
    return parse(JSON.parse(await inflate(data)));
  } catch (cause) {
    throw new Error("this link is damaged, cut short or too large, and could not be opened", { cause });
  }
}
