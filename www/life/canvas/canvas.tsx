import { computed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Action, Point } from "zeroplayer";
import { watchSize } from "../../shell/environment";
import { attachGestures, type Gestures } from "../../shell/gestures";
import { act, status } from "../state/engine";
import { inkState, tool } from "../state/ui";
import { showOn } from "./screen";

/** Room left round a fitted pattern, beyond what the bars cover, in CSS pixels. */
const BREATHING_ROOM = 14;

const cursor = computed(() => {
  const now = status.value;
  if (now?.floating) return "move";
  if (tool.value === "hand") return "grab";
  return tool.value === "select" && now?.onSelection ? "move" : "crosshair";
});

function gesturesOn(canvas: HTMLCanvasElement): Gestures {
  const inDevicePixels = ({ x, y }: Point): Point => {
    const { width, height } = canvas.getBoundingClientRect();
    return { x: (x * canvas.width) / width, y: (y * canvas.height) / height };
  };
  const hover = (at: Point): Action => ({ hover: inDevicePixels(at) });
  return {
    pan: (x, y) => act({ pan: inDevicePixels({ x, y }) }),
    zoom: (factor, about) => act({ zoom: { factor, about: inDevicePixels(about) } }),
    hover: (at) => act(at ? hover(at) : "leave"),
    press(at, event) {
      const held = tool.value === "hand" && status.value?.floating ? "select" : tool.value;
      if (event.button !== 0 || held === "hand") return undefined;
      act(hover(at), { press: { tool: held, state: inkState.value } });
      return { move: (path) => act(...path.map(hover)), end: () => act("release"), cancel: () => act("interrupt") };
    },
  };
}

function fitTo(canvas: HTMLCanvasElement, x: number, y: number): void {
  const style = getComputedStyle(canvas);
  const inset = (side: string) =>
    (Number.parseFloat(style.getPropertyValue(`--inset-${side}`)) + BREATHING_ROOM) * devicePixelRatio;
  const margin = { x: inset("left"), y: Math.max(inset("top"), inset("bottom")) };
  showOn(canvas, { size: { x, y }, margin, ratio: devicePixelRatio });
}

/** A click hands the keys back to the game, without the focus ring that the next key would otherwise light. */
function takeKeys(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  getSelection()?.removeAllRanges();
}

export function Canvas() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const stops = [watchSize(element, (x, y) => fitTo(element, x, y)), attachGestures(element, gesturesOn(element))];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <canvas
      ref={canvas}
      class="life-canvas"
      data-testid="life-canvas"
      tabIndex={0}
      onMouseDown={takeKeys}
      aria-label="The universe. Press Enter for a pointer, move it with the arrow keys, and press Enter to use the tool."
      style={{ cursor: cursor.value }}
    />
  );
}
