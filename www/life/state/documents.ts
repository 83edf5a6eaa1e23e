import { notify, ReportedError, withdraw } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import type { Pattern } from "../workers/engine";
import { ask, change, playing, settled } from "./engine";

/** The readers refuse more, so a larger file is not even read into memory. */
const MOST_FILE_MIB = 512;
const MOST_WARNINGS_LISTED = 5;
const LONGEST_STEM = 80;

export function warn(headline: string, warnings: string[]): void {
  withdraw("file");
  if (warnings.length === 0) return;
  const details = warnings.slice(0, MOST_WARNINGS_LISTED).map(messageOf);
  if (warnings.length > details.length) details.push(`And ${warnings.length - details.length} more.`);
  notify("warning", headline, { details, topic: "file" });
}

/** Tells of a read's warnings, or why it failed. Resolves to whether it worked. */
export async function reporting(source: string, read: () => Promise<string[]>): Promise<boolean> {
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
async function open(pattern: Pattern, name?: string): Promise<string[]> {
  const wasPlaying = playing.value;
  playing.value = false;
  try {
    return await change((engine) => engine.open(pattern, { name }));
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
    const warnings = await open(file, file.name.replace(/(\.\w+)?(\.gz)?$/i, ""));
    return others.length > 0 ? ["only the first of the files was opened", ...warnings] : warnings;
  });
}

export function openText(text: string, source: string): Promise<boolean> {
  return reporting(source, () => open(text));
}

/** A file name made from the pattern's. */
export async function fileName(extension: string): Promise<string> {
  const { name } = await ask((engine) => engine.about());
  const stem = name.replace(/\.(rle|cells|life?|mc)$/i, "").trim();
  return `${stem.slice(0, LONGEST_STEM) || "pattern"}.${extension}`;
}
