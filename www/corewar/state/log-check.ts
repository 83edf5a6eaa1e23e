import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { LogVerdict } from "zeroplayer";
import { notify } from "../../shell/notices";
import { matchup } from "./battle";
import { chosenCell, chosenProcess } from "./debugging";
import { newEngine } from "./engine";
import { seek } from "./playback";
import { players } from "./roster";
import { panel } from "./ui";

/** How a log of any `-v` mask, or a dump, can begin. */
const LOG_START = /^\s*(Introducing contestants|It is now cycle|P +\d+ \||ADV \d|Player \d+ \(|Process \d|0x0000 ?:)/;

export type LogCheck = { file: File } & ({ progress: number } | { verdict: LogVerdict });

/** The log being held against the battle, or the last one that was. */
export const logCheck = signal<LogCheck | undefined>(undefined);
/** The cycle of a dump, if the user knows it. */
export const dumpCycle = signal<number | undefined>(undefined);

const checker = newEngine((reason) => notify("error", `The check stopped: ${reason}.`));

export async function looksLikeLog(file: File): Promise<boolean> {
  if (/\.(s|cor)$/i.test(file.name)) return false;
  return /\.(log|out|dump)$/i.test(file.name) || LOG_START.test(await file.slice(0, 256).text());
}

export function cancelCheck(): void {
  checker.stop();
  logCheck.value = undefined;
}

/** Holds another VM's output against the battle on screen, and goes to where it first differs. */
export async function checkLog(file: File): Promise<void> {
  cancelCheck();
  panel.show("log");
  logCheck.value = { file, progress: 0 };
  const isRunning = () => logCheck.value?.file === file && "progress" in logCheck.value;
  const onProgress = (progress: number) => {
    if (isRunning()) logCheck.value = { file, progress };
  };
  try {
    await Promise.all(players.value.map((player) => player.check()));
    const verdict = await checker.call((api) => api.check(matchup.value, file, dumpCycle.value, proxy(onProgress)));
    checker.stop();
    logCheck.value = { file, verdict };
    if (verdict.cycle === undefined) return;
    chosenCell.value = verdict.address;
    chosenProcess.value = verdict.process;
    seek(verdict.cycle);
  } finally {
    if (isRunning()) cancelCheck();
  }
}
