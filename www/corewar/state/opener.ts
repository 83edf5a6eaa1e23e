import type { ActionOutcome, ChampionFile } from "#wasm/corewar-page";
import type { Notices } from "../../shell/notices";
import type { BattleDocument } from "./battle-document";
import type { Roster } from "./roster";

/** What becomes of files and text that do not simply take a seat. */
interface Destinations {
  checkLog(log: File): Promise<void>;
  shelve(files: File[]): Promise<void>;
  showSource(player: number): void;
}

/** Reads one byte more than the largest source, which is enough for the worker to refuse a file. */
export function readFiles(roster: Roster, files: File[]): Promise<ChampionFile[]> {
  const end = (roster.references.peek()[0]?.maxSourceSize ?? Infinity) + 1;
  const read = async (file: File) => ({
    name: file.name,
    bytes: new Uint8Array(await file.slice(0, end).arrayBuffer()),
  });
  return Promise.all(files.map(read));
}

/** Takes the files and text that the user brings: champions, or another VM's log. */
export class Opener {
  constructor(
    private readonly notices: Notices,
    private readonly roster: Roster,
    private readonly document: BattleDocument,
    private readonly destinations: Destinations,
  ) {}

  readonly open = async (files: File[], acceptErrors = false): Promise<void> => {
    const read = async () => ({ kind: "open", files: await readFiles(this.roster, files), acceptErrors }) as const;
    await this.follow(await this.document.reseat(read), files, acceptErrors, () => this.open(files, true));
  };

  readonly paste = async (text: string, acceptErrors = false): Promise<void> => {
    const outcome = await this.document.reseat({ kind: "paste", text, acceptErrors });
    await this.follow(outcome, [new File([text], "The pasted text")], acceptErrors, () => this.paste(text, true));
  };

  private async follow(outcome: ActionOutcome, files: File[], hasErrors: boolean, seatAnyway: () => unknown) {
    const { checkLog, shelve, showSource } = this.destinations;
    const { message, offer, player, log } = outcome;
    const offers = {
      edit: { label: "Edit it", run: seatAnyway },
      shelve: { label: "Put them on the shelf", run: () => shelve(files) },
    };
    const [text, ...details] = message;
    const action = offer && offers[offer];
    const until = () => this.roster.worker.revision.value;
    if (text) this.notices.notify(offer ? "error" : "warning", text, { topic: "open", details, action, until });
    if (hasErrors && player) showSource(player);
    const file = files[log ?? -1];
    if (file) await checkLog(file);
  }
}
