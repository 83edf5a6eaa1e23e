import { effect, signal, untracked } from "@preact/signals";
import { messageOf } from "./text";

const INFO_SHOWN_MS = 4000;

interface Extras {
  /** Lines listed under the text. */
  details?: string[];
  action?: { label: string; run(): unknown };
  /** A notice replaces an earlier one on the same topic. By default the topic is the text. */
  topic?: string;
  /** Reads the signals of the notice's cause. The notice goes when the value changes. */
  until?(): unknown;
}

/** The topic of an error that a user's action met. It goes with the next edit or opening. */
export const REFUSAL = "refusal";

export interface Notice extends Extras {
  kind: "info" | "warning" | "error";
  text: string;
}

/** An error that the user has already been told of. */
export class ReportedError extends Error {}

/** The messages of one game, or of the page itself. */
export class Notices {
  readonly shown = signal<Notice[]>([]);

  /** Plain information fades; the rest stays until dismissed. */
  readonly notify = (kind: Notice["kind"], text: string, extras: Extras = {}): void => {
    const notice = { kind, text, topic: text, ...extras };
    this.withdraw(notice.topic);
    this.shown.value = [...this.shown.peek(), notice];
    if (extras.until) this.dismissOnChange(notice, extras.until);
    if (kind === "info" && !notice.action) setTimeout(() => this.dismiss(notice), INFO_SHOWN_MS);
  };

  /** Takes back the notice on a topic, if one is shown. */
  readonly withdraw = (topic: string): void => {
    const notice = this.shown.peek().find((other) => other.topic === topic);
    if (notice) this.dismiss(notice);
  };

  readonly report = (error: unknown): void => {
    if (!(error instanceof ReportedError)) this.notify("error", messageOf(error), { topic: REFUSAL });
  };

  /** Does something that the user asked for. A rejected promise or a thrown error becomes a notice. */
  readonly perform = async (work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      this.report(error);
    }
  };

  dismiss(notice: Notice): void {
    this.shown.value = this.shown.peek().filter((other) => other !== notice);
  }

  private dismissOnChange(notice: Notice, cause: () => unknown): void {
    const first = untracked(cause);
    const stop = effect(() => {
      if (this.shown.value.includes(notice) && cause() === first) return;
      stop();
      this.dismiss(notice);
    });
  }
}

/** For what concerns no one game, such as a new release. */
export const pageNotices = /* @__PURE__ */ new Notices();
