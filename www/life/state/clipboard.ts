import { notify } from "../../shell/notices";
import { autosave } from "./autosave";
import { openText, reporting } from "./documents";
import { ask, change, settled } from "./engine";

/** The text of the cells that are floating, or last floated. */
let stamped = "";
/** What was last copied here, for when the system's clipboard is closed to the page. */
let copied = "";

/** Floats a pattern under the pointer. */
export async function stamp(text: string, source: string): Promise<void> {
  if (await reporting(source, () => change((engine) => engine.paste(text)))) stamped = text;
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

async function putOnClipboard(text: string): Promise<void> {
  copied = text;
  try {
    await navigator.clipboard.writeText(copied);
    notify("info", "Copied as RLE.");
  } catch {
    notify("warning", "The browser keeps the clipboard closed, so this copy can only be pasted with the Paste button.");
  }
}

export async function copy(): Promise<void> {
  await putOnClipboard(await ask((engine) => engine.copy()));
}

export async function cut(): Promise<void> {
  await putOnClipboard(await change((engine) => engine.cut()));
}
