import { useComputed } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { useDerived } from "../../shell/use-derived";
import { exact } from "../numbers";
import type { Parts } from "../parts";
import { newJobWorker } from "../state/jobs";

/** The pointer must rest this long before the outcome is looked for. */
const RESTING_MS = 150;
const MAX_OBJECTS_NAMED = 4;

type Props = Parts<"engine" | "player" | "editor" | "document">;

/** In words, what the pattern would become with the floating spaceship put down where it is. */
export default function Forecast({ engine, player, editor, document }: Props) {
  const revision = useComputed(() => {
    const { pointer, pasteMode, floatingRevision } = editor.status.value ?? {};
    return player.playing.value ? undefined : `${document.revision.value} ${pointer} ${pasteMode} ${floatingRevision}`;
  });
  const hidden = useMemo(() => new AbortController(), []);
  const jobs = useMemo(() => newJobWorker(hidden.signal), [hidden]);
  useEffect(() => () => hidden.abort(), [hidden]);
  const find = async (cancel: AbortSignal) => {
    await new Promise((resolve) => setTimeout(resolve, RESTING_MS));
    if (cancel.aborted || revision.value === undefined) return;
    const placed = await engine.query((api) => api.save("withFloating", "macrocell"));
    cancel.throwIfAborted();
    cancel.onabort = () => jobs.stop();
    const { headline, census } = await jobs.query((api) => api.identify(placed));
    // An idle worker is kept for the next forecast.
    cancel.onabort = null;
    const objects = census.slice(0, MAX_OBJECTS_NAMED).map(({ count, label }) => `${exact(`${count}`)} ${label}`);
    return `${headline}${objects.length > 0 ? ": " : ""}${objects.join(", ")}${census.length > objects.length ? "…" : "."}`;
  };
  // If the job fails, there is simply no forecast.
  const outcome = useDerived(revision.value, (cancel) => find(cancel).catch(() => undefined));
  return <span data-testid="forecast">{outcome}</span>;
}
