import { CircleAlert, Info, TriangleAlert, X } from "lucide-preact";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Notice, type Notices, pageNotices } from "./notices";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };
const MAX_SHOWN = 4;

export const NoticesContext = createContext(pageNotices);

/** The notices of the game that is shown. */
export function useNotices(): Notices {
  return useContext(NoticesContext);
}

function NoticeCard({ notice, owner }: { notice: Notice; owner: Notices }) {
  const { kind, text, details, action } = notice;
  const Icon = ICONS[kind];
  const dismiss = () => owner.dismiss(notice);
  const act = () => {
    dismiss();
    if (action) void owner.perform(action.run);
  };
  return (
    <div class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"} data-testid="notice">
      <Icon size={16} aria-hidden />
      <div class="notice-text">
        {text}
        {details?.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {action && (
          <button type="button" class="button" onClick={act}>
            {action.label}
          </button>
        )}
      </div>
      <button type="button" class="icon-button" aria-label="Dismiss" data-tip="Dismiss" onClick={dismiss}>
        <X size={16} aria-hidden />
      </button>
    </div>
  );
}

/** The page's notices, and those of the game that is shown. */
export function NoticeList() {
  const owners = [...new Set([pageNotices, useNotices()])];
  const all = owners.flatMap((owner) => owner.shown.value.map((notice) => ({ notice, owner })));
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      {all.slice(-MAX_SHOWN).map((entry) => (
        <NoticeCard key={entry.notice.topic} {...entry} />
      ))}
    </section>
  );
}
