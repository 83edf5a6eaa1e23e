// What is inside the element: a canvas and a row of controls.
import { brief } from "../life/numbers";
import { watchSize } from "../shell/environment";
import { attachGestures } from "../shell/gestures";
import type { EmbeddedViewer } from "./viewer";

const MARGIN = 16;
const SVG = "http://www.w3.org/2000/svg";

/** Outlines in a box of 24 by 24. */
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  step: "M6 5l10 7-10 7zM19 5v14",
  reset: "M4 4v5h5M4.5 9a8 8 0 1 1-.5 4",
  zoomOut: "M5 12h14",
  zoomIn: "M5 12h14M12 5v14",
  fullScreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  open: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
};

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: object, ...children: Node[]) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

function present(control: HTMLElement, label: string, icon: keyof typeof ICONS): void {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  Object.assign(control, { title: label, ariaLabel: label }).replaceChildren(svg);
}

export interface View {
  root: HTMLElement;
  /** "Open in Zeroplayer", hidden until it is given an address. */
  link: HTMLAnchorElement;
  /** Settles once the canvas has a size. */
  sized: Promise<void>;
}

export function createView(viewer: EmbeddedViewer, reset: () => unknown): View {
  const { player, scope } = viewer;
  const [{ screen, pace }, { notices }] = [player, scope];
  const button = (label: string, icon: keyof typeof ICONS, run: () => unknown) => {
    const made = element("button", { type: "button", onclick: () => notices.perform(run) });
    present(made, label, icon);
    scope.effect(() => {
      made.disabled = !viewer.isOpen.value;
    });
    return made;
  };
  const canvas = element("canvas", { role: "img" });
  const error = element("p", { className: "error", role: "alert" });
  const figures = element("span", { className: "figures" });
  const play = button("Play", "play", () => (player.playing.peek() ? player.pause() : player.play()));
  const speed = element("input", {
    type: "range",
    ariaLabel: "Speed",
    oninput: () => (pace.speeds.index.value = speed.valueAsNumber),
  });
  const link = element("a", { target: "_blank", rel: "noopener", hidden: true });
  present(link, "Open in Zeroplayer", "open");
  const isFullScreen = () => root.matches(":fullscreen");
  const fullScreen = button("Full screen", "fullScreen", () =>
    isFullScreen() ? document.exitFullscreen() : root.requestFullscreen(),
  );
  fullScreen.hidden = !document.fullscreenEnabled;
  const controls = element(
    "div",
    { className: "controls" },
    button("Reset", "reset", reset),
    play,
    button("Step", "step", () => player.seek({ step: "1" })),
    speed,
    figures,
    button("Zoom out", "zoomOut", () => player.zoom(0.5)),
    button("Zoom in", "zoomIn", () => player.zoom(2)),
    fullScreen,
    link,
  );
  const root: HTMLElement = element("div", { className: "viewer" }, canvas, error, controls);

  scope.effect(() => (player.playing.value ? present(play, "Pause", "pause") : present(play, "Play", "play")));
  scope.effect(() => {
    const { index, choices, chosen } = pace.speeds;
    Object.assign(speed, {
      max: choices.length - 1,
      value: index.value,
      title: chosen.words,
      ariaValueText: chosen.words,
    });
  });
  scope.effect(() => {
    const status = viewer.isOpen.value && player.status.value;
    figures.textContent = status
      ? `Generation ${brief(status.generation)} · Population ${brief(status.population)}`
      : "";
  });
  scope.effect(() => {
    const ignored = player.script.value?.ignored ?? [];
    canvas.ariaLabel = player.about.value?.name || "A Life pattern";
    figures.title = ignored.length > 0 ? `Script commands that are ignored: ${ignored.join(", ")}` : "";
  });
  scope.effect(() => {
    error.textContent = notices.shown.value.at(-1)?.text ?? "";
  });

  scope.own(attachGestures(canvas, { ...player.cameraGestures(), letsPageScroll: () => !isFullScreen() }));
  const sized = new Promise<void>((resolve) => {
    const resize = (x: number, y: number) => {
      const margin = MARGIN * devicePixelRatio;
      const wasHidden = (screen.viewport.peek()?.size.x ?? 2) <= 1;
      screen.showOn(canvas, { size: { x, y }, margin: { x: margin, y: margin }, ratio: devicePixelRatio });
      // The first view was made for a canvas of no size.
      if (wasHidden) player.act({ track: "script" });
      resolve();
    };
    requestAnimationFrame(() => canvas.clientWidth === 0 && resize(1, 1));
    scope.own(watchSize(canvas, resize));
  });
  return { root, link, sized };
}
