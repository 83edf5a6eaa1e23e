import { signal } from "@preact/signals";
import { CircleAlert, Info, TriangleAlert, X } from "lucide-preact";
import { messageOf } from "./text";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };
const INFO_SHOWN_MS = 4000;
const MOST_SHOWN = 4;

interface Extras {
  /** Lines listed under the text. */
  details?: string[];
  action?: { label: string; run(): unknown };
  /** A notice replaces an earlier one on the same topic. By default the topic is the text. */
  topic?: string;
}

interface Notice extends Extras {
  kind: keyof typeof ICONS;
  text: string;
}

const notices = signal<Notice[]>([]);

function remove(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Takes back the notice on a topic, if one is shown. */
export function withdraw(topic: string): void {
  const notice = notices.peek().find((other) => other.topic === topic);
  if (notice) remove(notice);
}

/** Shows a message over the canvas. Plain information fades; the rest stays until dismissed. */
export function notify(kind: Notice["kind"], text: string, extras: Extras = {}): void {
  const notice = { kind, text, topic: text, ...extras };
  withdraw(notice.topic);
  notices.value = [...notices.peek(), notice];
  if (kind === "info" && !notice.action) setTimeout(() => remove(notice), INFO_SHOWN_MS);
}

/** An error that the user has already been told of. */
export class ReportedError extends Error {}

export function reportError(error: unknown): void {
  if (!(error instanceof ReportedError)) notify("error", messageOf(error));
}

/** Does something that the user asked for. A rejected promise or a thrown error becomes a notice. */
export async function perform(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    reportError(error);
  }
}

function NoticeCard({ notice }: { notice: Notice }) {
  const { kind, text, details, action } = notice;
  const Icon = ICONS[kind];
  const act = () => {
    remove(notice);
    if (action) void perform(action.run);
  };
  return (
    <div class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"} data-testid="notice">
      <Icon size={16} aria-hidden />
      <div class="notice-text">
        {text}
        {details?.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      {action && (
        <button type="button" class="button" onClick={act}>
          {action.label}
        </button>
      )}
      <button type="button" class="icon-button" aria-label="Dismiss" data-tip="Dismiss" onClick={() => remove(notice)}>
        <X size={16} aria-hidden />
      </button>
    </div>
  );
}

export function Notices() {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {notices.value.slice(-MOST_SHOWN).map((notice) => (
        <NoticeCard key={notice.topic} notice={notice} />
      ))}
    </section>
  );
}
