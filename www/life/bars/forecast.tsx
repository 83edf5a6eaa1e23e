import { type ReadonlySignal, useComputed } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Derived } from "../../shell/derived";
import { exact } from "../numbers";
import type { Editor } from "../state/editor";
import type { EngineClient } from "../state/engine";
import { newJobWorker } from "../state/jobs";
import type { Player } from "../viewer/player";

/** The pointer must rest this long before the outcome is looked for. */
const RESTING_MS = 150;
const MAX_OBJECTS_NAMED = 4;

interface Props {
  engine: EngineClient;
  player: Player;
  editor: Editor;
  revision: ReadonlySignal<string>;
}

/** In words, what the pattern would become with the floating spaceship put down where it is. */
export function Forecast({ engine, player, editor, revision: pattern }: Props) {
  const revision = useComputed(() => {
    const { pointer, pasteMode, floatingRevision } = editor.status.value ?? {};
    return player.playing.value ? undefined : `${pattern.value} ${pointer} ${pasteMode} ${floatingRevision}`;
  });
  const outcome = useMemo(() => new Derived<string>(() => revision.value), [revision]);
  const hidden = useMemo(() => new AbortController(), []);
  const jobs = useMemo(() => newJobWorker(hidden.signal), [hidden]);
  useEffect(() => () => hidden.abort(), [hidden]);
  useEffect(() => {
    if (revision.value === undefined) return;
    let isWorking = false;
    const find = async () => {
      const placed = await engine.query((api) => api.save("withFloating", "macrocell"));
      isWorking = true;
      const { headline, census } = await jobs.query((api) => api.identify(placed));
      isWorking = false;
      const objects = census.slice(0, MAX_OBJECTS_NAMED).map(({ count, label }) => `${exact(`${count}`)} ${label}`);
      return `${headline}${objects.length > 0 ? ": " : ""}${objects.join(", ")}${census.length > objects.length ? "…" : "."}`;
    };
    // If the job fails, there is simply no forecast.
    const timer = setTimeout(() => outcome.compute(find).catch(() => undefined), RESTING_MS);
    return () => {
      clearTimeout(timer);
      if (isWorking) jobs.stop();
    };
  }, [revision.value]);
  return <span data-testid="forecast">{outcome.current}</span>;
}
