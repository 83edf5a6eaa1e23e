import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Findings } from "zeroplayer";
import { ReportedError } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import { ask, settled, watch } from "./engine";
import { newStudio } from "./studio";

type Identification =
  | { stage: "running"; generations: number }
  | { stage: "failed"; message: string }
  | { stage: "done"; findings: Findings; generation: string; ofSelection: boolean };

export const identification = signal<Identification | undefined>(undefined);

const studio = newStudio((message) => (identification.value = { stage: "failed", message }));

export function cancelIdentifying(): void {
  studio.stop();
  identification.value = undefined;
}

// Findings about one pattern must not be shown beside another.
watch((now) => now.run).subscribe(cancelIdentifying);

/** Identifies the selection, or else the universe. */
export async function identify(): Promise<void> {
  if (identification.value?.stage === "running") cancelIdentifying();
  const { selection, generation } = await settled();
  const ofSelection = selection !== undefined;
  const progress = (generations: number) => {
    if (identification.value?.stage === "running") identification.value = { stage: "running", generations };
  };
  identification.value = { stage: "running", generations: 0 };
  try {
    const bytes = await ask((engine) => engine.save(ofSelection ? "selection" : "whole", "macrocell"));
    if (identification.value?.stage !== "running") return;
    await studio.call((worker) => worker.load(bytes));
    const findings = await studio.call((worker) => worker.identify(proxy(progress)));
    identification.value = { stage: "done", findings, generation, ofSelection };
    // Its memory is only given back when it ends.
    studio.stop();
  } catch (error) {
    if (!(error instanceof ReportedError)) identification.value = { stage: "failed", message: messageOf(error) };
  }
}
