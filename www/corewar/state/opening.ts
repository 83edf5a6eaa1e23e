// Files and text that the user brings: champions, an exported shelf, or another VM's log.
import { notify, withdraw } from "../../shell/notices";
import { nameOf } from "./champion";
import { type Opened, openChampion } from "./champion-file";
import { checkLog, looksLikeLog } from "./log-check";
import { halt, holdFor } from "./playback";
import { bringIn, edit, players, replacePlayers } from "./roster";
import { MOST_PLAYERS } from "./setup";
import { shelveAll } from "./shelf";
import { readShelfFile } from "./shelf-format";
import { panel } from "./ui";

const TOPIC = "corewar-open";

const isShelfFile = (file: File): boolean => /\.json$/i.test(file.name);

/** Seats the champions unless one has errors. Then the battle stays, and the notice offers the editor. */
function admit(champions: Opened[], seat: () => void): void {
  const faulty = champions.filter((champion) => champion.refusal);
  const [first, ...others] = faulty.map(({ fileName, refusal }) => `${fileName}: ${refusal}`);
  if (first) {
    const mend = () => {
      seat();
      edit(players.value.findLast((player) => player.champion.value.source === faulty[0]?.source));
      panel.show("code");
    };
    notify("error", first, { topic: TOPIC, details: others, action: { label: "Edit it", run: mend } });
    return;
  }
  withdraw(TOPIC);
  seat();
  const details = champions.flatMap(({ fileName, omissions }) =>
    omissions.slice(0, 2).map((it) => `${fileName}: ${it}`),
  );
  const text = "The disassembly leaves something out. The file itself fights until you edit the source.";
  if (details.length > 0) notify("warning", text, { topic: TOPIC, details });
}

/** Puts champions, and those of exported shelves, on the shelf. A bad file does not stop the rest. */
export async function importFiles(files: File[]): Promise<void> {
  const read = async (file: File) => {
    if (isShelfFile(file)) return readShelfFile(file);
    const champion = await openChampion(file);
    return [{ ...champion, name: nameOf(champion) }];
  };
  const results = await Promise.allSettled(files.map(read));
  const champions = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  if (champions.length > 0) await shelveAll(champions);
  const failure = results.find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
}

async function open(files: File[]): Promise<void> {
  if (files.some(isShelfFile)) {
    panel.show("shelf");
    return importFiles(files);
  }
  const areLogs = await Promise.all(files.map(looksLikeLog));
  const sources = files.filter((_, index) => !areLogs[index]);
  if (sources.length > MOST_PLAYERS) {
    const action = { label: "Put them on the shelf", run: () => importFiles(sources).then(() => panel.show("shelf")) };
    notify("error", `A battle takes 1 to ${MOST_PLAYERS} champions, not ${sources.length}.`, { topic: TOPIC, action });
    return;
  }
  const champions = await Promise.all(sources.map(openChampion));
  if (champions.length > 0) admit(champions, () => replacePlayers(champions));
  const log = files.find((_, index) => areLogs[index]);
  if (log && champions.every((champion) => !champion.refusal)) void checkLog(log);
}

/** Champions replace the players. */
export function openFiles(files: File[]): Promise<void> {
  halt();
  return holdFor(open(files));
}

/** A pasted source joins the battle. */
export function openPasted(source: string): Promise<void> {
  halt();
  const opened = openChampion(new File([source], "The pasted text"));
  return holdFor(opened.then((champion) => admit([champion], () => bringIn({ ...champion, hasCopy: false }))));
}
