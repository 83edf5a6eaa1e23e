import { signal } from "@preact/signals";
import type { CorewarRules } from "zeroplayer";
import { WorkerHost } from "../../shell/workers/host";
import type { Engine } from "../worker";
import { bytesOf, type Champion } from "./champion";

/** A worker that starts on its first call. */
export function newEngine(onDeath: (reason: string) => void): WorkerHost<Engine> {
  return new WorkerHost(() => new Worker(new URL("../worker.ts", import.meta.url), { type: "module" }), onDeath);
}

/** Why the battle's worker last died. Each death is a new value. */
export const death = signal<{ reason: string } | undefined>(undefined);

/** The worker that holds the battle on screen. */
export const engine = newEngine((reason) => (death.value = { reason }));

/** The operation table, the constants and the colours, once the worker has told them. */
export const rules = signal<CorewarRules | undefined>(undefined);

export async function fetchRules(): Promise<CorewarRules> {
  rules.value ??= await engine.call((api) => api.rules());
  return rules.value;
}

/** A player's colour, for CSS. */
export function colourOf(player: number): string {
  return `rgb(${rules.value?.colours[player]?.text ?? [128, 128, 128]})`;
}

/** Why a champion cannot fight, if it cannot. */
export function refusalOf(champion: Champion): Promise<string | undefined> {
  return engine.call((api) => api.refusalOf(bytesOf(champion)));
}
