import { messageOf, notify, ReportedError, withdraw } from "../shell/notices";
import { autosave } from "./autosave";
import { ask, attempt, change, playing, settled } from "./engine";
import { encode } from "./work";

/** The readers refuse more, so a larger file is not even read into memory. */
const MOST_FILE_MIB = 512;
const MOST_WARNINGS_LISTED = 5;

export function warn(headline: string, warnings: string[]): void {
  withdraw("file");
  if (warnings.length === 0) return;
  const details = warnings.slice(0, MOST_WARNINGS_LISTED).map(messageOf);
  if (warnings.length > details.length) details.push(`And ${warnings.length - details.length} more.`);
  notify("warning", headline, { details, topic: "file" });
}

/** Tells of a read's warnings, or why it failed. Resolves to whether it worked. */
async function reporting(source: string, read: () => Promise<string[]>): Promise<boolean> {
  try {
    warn(`${source} was read, with warnings.`, await read());
    return true;
  } catch (error) {
    const details = [messageOf(error)];
    if (!(error instanceof ReportedError)) notify("error", `${source} could not be read.`, { details, topic: "file" });
    return false;
  }
}

/** Playing stops only if the pattern opens. */
async function open(bytes: Uint8Array, name?: string): Promise<string[]> {
  const wasPlaying = playing.value;
  playing.value = false;
  try {
    return await change((engine) => engine.open(bytes, { name }));
  } catch (error) {
    playing.value = wasPlaying && !(error instanceof ReportedError);
    void settled();
    throw error;
  }
}

export async function openFiles([file, ...others]: File[]): Promise<void> {
  if (!file) return;
  await reporting(file.name, async () => {
    if (file.size > MOST_FILE_MIB << 20) throw new Error(`a file may hold at most ${MOST_FILE_MIB} MiB`);
    const warnings = await open(new Uint8Array(await file.arrayBuffer()), file.name.replace(/(\.\w+)?(\.gz)?$/i, ""));
    return others.length > 0 ? ["only the first of the files was opened", ...warnings] : warnings;
  });
}

export function openText(text: string, source: string): Promise<boolean> {
  return reporting(source, () => open(encode(text)));
}

/** The text of the cells that are floating, or last floated. */
let stamped = "";
/** What was last copied here, for when the system's clipboard is closed to the page. */
let copied = "";

/** Floats a pattern under the pointer. */
export async function stamp(text: string, source: string): Promise<void> {
  if (await reporting(source, () => change((engine) => engine.paste(encode(text))))) stamped = text;
}

export function openStamped(): Promise<boolean> {
  return openText(stamped, "The pasted text");
}

/** With nothing of the user's to paste into, a pattern from elsewhere is opened, with its rule and comments. */
export async function paste(text: string): Promise<void> {
  const { population, selection } = await settled();
  const isOurs = text.replaceAll("\r", "") === copied;
  const opens = !isOurs && !selection && (population === "0" || autosave.isUntouched);
  await (opens ? openText : stamp)(text, "The pasted text");
}

export async function pasteFromClipboard(): Promise<void> {
  const read = async () => navigator.clipboard.readText();
  const text = await read().catch(() => copied);
  if (text) await paste(text);
  else notify("info", "Nothing could be read from the clipboard. Try pasting with the keyboard.");
}

export async function copy(): Promise<void> {
  copied = await ask((engine) => engine.copy());
  try {
    await navigator.clipboard.writeText(copied);
    notify("info", "Copied as RLE.");
  } catch {
    notify("warning", "The browser keeps the clipboard closed, so this copy can only be pasted with the Paste button.");
  }
}

export async function cut(): Promise<void> {
  await copy();
  await attempt("clearInside");
}

/** A file name made from the pattern's. */
export async function fileName(extension: string): Promise<string> {
  const { name } = await ask((engine) => engine.about());
  return `${
    name
      .replace(/\.(rle|cells|life?|mc)$/i, "")
      .trim()
      .slice(0, 80) || "pattern"
  }.${extension}`;
}
