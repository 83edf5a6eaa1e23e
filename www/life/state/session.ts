import { effect, signal, untracked } from "@preact/signals";
import welcome from "../../../patterns/life/gosper-glider-gun.rle?raw";
import { forgetLink, takeLink } from "../../shell/data/links";
import { prefersReducedMotion } from "../../shell/environment";
import { download } from "../../shell/files";
import { notify, reportError } from "../../shell/notices";
import { isPhone } from "../../shell/panel";
import { present, viewport } from "../canvas/screen";
import { trailColours } from "../themes";
import { autosave, type Owner, slot } from "./autosave";
import { act, ask, connect, play, status, watch } from "./engine";
import { openWork } from "./pattern-text";
import { loadSettings, settings, theme } from "./settings";
import { parseWork, type Work } from "./work";

/** A cell, in the units of a view. */
const CELL = 1 << 16;

/** The gun, set back so that its gliders cross the canvas. */
function welcomeWork(): Work {
  const [x, y, zoom] = isPhone() ? [20, 14, 3] : [26, 16, 3.6];
  return { pattern: welcome, view: { x: `${x * CELL}`, y: `${y * CELL}`, zoom } };
}

function open(owner: Owner, work: Work, afresh: boolean): Promise<void> {
  return autosave.adopt(owner, async () => {
    await openWork(work, afresh);
    return work;
  });
}

function sendSetUp(): void {
  const size = viewport.value ? [{ resize: viewport.value }] : [];
  act({ limitMemory: settings.value.memory }, { trails: trailColours(theme.value).length }, ...size);
}

async function openOwnWork(): Promise<void> {
  const work = await slot.load();
  forgetLink();
  try {
    if (work) return await open("user", work, true);
  } catch (error) {
    await slot.setAside();
    const action = { label: "Download it", run: () => download("autosave.mc", work?.pattern ?? "") };
    notify("warning", "The saved Life work is damaged and could not be opened.", { details: [`${error}`], action });
  }
  await open("welcome", welcomeWork(), true);
  if (!prefersReducedMotion.value) play();
}

async function openLink(link: Promise<Work>, isFirst: boolean): Promise<void> {
  try {
    const work = await link;
    await autosave.flush();
    await open("link", work, isFirst);
  } catch (error) {
    forgetLink();
    reportError(error);
    if (isFirst) await openOwnWork();
    return;
  }
  const action = { label: "Back to my work", run: openOwnWork };
  if (await slot.load()) notify("info", "This is a shared pattern. Your own work is safe.", { action, topic: "link" });
}

let recovering = false;

async function recover(reason: string): Promise<void> {
  const work = autosave.latest;
  if (recovering || !work) {
    const action = work && { label: "Download the last state", run: () => download("pattern.mc", work.pattern) };
    return notify("error", `The engine stopped and could not be restarted: ${reason}.`, { action, topic: "engine" });
  }
  recovering = true;
  sendSetUp();
  await open(autosave.owner, work, true);
  recovering = false;
  const restored = `The last saved state, at generation ${status.value?.generation}, has been restored.`;
  notify("error", `The engine stopped: ${reason}.`, { details: [restored], topic: "engine" });
}

export const hasStarted = signal(false);
let started: Promise<void> | undefined;

async function startOnce(): Promise<void> {
  connect({ present, recover });
  await loadSettings();
  effect(sendSetUp);
  // An engine that cannot start fails here, rather than have the saved work taken for damaged.
  await ask((engine) => engine.about());
  const timesForgotten = watch((now) => now.timesForgotten);
  effect(() => {
    if (timesForgotten.value) notify("warning", "Memory ran short, so older steps can no longer be undone.");
  });
  const first = takeLink("life", parseWork, { keepInAddress: true });
  await (first ? openLink(first, true) : openOwnWork());
  hasStarted.value = true;
  effect(() => {
    const link = takeLink("life", parseWork, { keepInAddress: true });
    if (link) untracked(() => openLink(link, false));
  });
}

/** Opens the link in the address, or else the saved work, or else the welcome pattern. */
export function start(): Promise<void> {
  started ??= startOnce();
  return started;
}
