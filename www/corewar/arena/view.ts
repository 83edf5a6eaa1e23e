// What the arena shows, for the commands and the tabs to move.
import { signal } from "@preact/signals";
import { chosenCell, chosenProcess } from "../state/debugging";
import { engine } from "../state/engine";
import { panel } from "../state/ui";
import { Camera } from "./camera";

export const camera = new Camera();
export const layout = signal(camera.layout());

export function moveCamera(move: (camera: Camera) => void): void {
  move(camera);
  layout.value = camera.layout();
}

/** Opens a cell in the inspector, and brings it into view. */
export function inspect(address: number): void {
  chosenCell.value = address;
  moveCamera((it) => it.reveal(address));
  panel.show("debug");
}

/** Inspects a cell, and follows the process on it, if there is one. */
export async function pick(address: number): Promise<void> {
  inspect(address);
  chosenProcess.value = (await engine.call((api) => api.processAt(address))) ?? chosenProcess.value;
}
