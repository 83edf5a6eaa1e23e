import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Kept, Slot } from "./storage";

/** What a slot has set aside, newest first. */
export function useKept<T>(slot: Slot<T>): Kept<T>[] {
  const kept = useSignal<Kept<T>[]>([]);
  useEffect(() => void slot.kept().then((found) => (kept.value = found)), [slot, slot.keptChanges.value]);
  return kept.value;
}
