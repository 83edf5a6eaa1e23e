import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Edit, Point } from "#wasm/life-page";
import { watchSize } from "../shell/environment";
import { attachGestures, type Gestures } from "../shell/gestures";
import { useLife } from "./context";
import type { LifeSession } from "./session/session";

/** Room left round a fitted pattern, beyond what the bars cover, in CSS pixels. */
const PADDING = 14;

function cursorOf(life: LifeSession): string {
  const [now, tool] = [life.editor.value, life.tool.value];
  if (now?.floating) return "move";
  if (tool === "hand") return "grab";
  return tool === "select" && now?.onSelection ? "move" : "crosshair";
}

function gesturesOf(life: LifeSession): Gestures {
  const hover = (at: Point): Edit => ({ hover: life.screen.inDevicePixels(at) });
  const move = (path: Point[]) => life.edit(...path.map(hover));
  return {
    ...life.cameraGestures(),
    hover: (at) => life.edit(at ? hover(at) : "leave"),
    press(at, event) {
      // Any tool puts floating cells down.
      const tool = life.editor.peek()?.floating ? "select" : life.tool.peek();
      if (event.button !== 0 || tool === "hand") return undefined;
      life.edit(hover(at));
      if (tool === "picker") return { move, end: () => life.notices.perform(() => life.pickState()), cancel() {} };
      life.edit({ press: { tool, state: life.drawnState.peek() } });
      return { move, end: () => life.edit("release"), cancel: () => life.edit("cancel") };
    },
  };
}

function fitTo(life: LifeSession, canvas: HTMLCanvasElement, x: number, y: number): void {
  const style = getComputedStyle(canvas);
  const inset = (side: string) =>
    (Number.parseFloat(style.getPropertyValue(`--inset-${side}`)) + PADDING) * devicePixelRatio;
  const margin = { x: inset("left"), y: Math.max(inset("top"), inset("bottom")) };
  life.screen.showOn(canvas, { size: { x, y }, margin, ratio: devicePixelRatio });
}

/** A click hands the keys back to the game, without the focus ring that the next key would otherwise light. */
function takeKeys(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  getSelection()?.removeAllRanges();
}

export function Canvas() {
  const life = useLife();
  const cursor = useComputed(() => cursorOf(life));
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const stops = [watchSize(element, (x, y) => fitTo(life, element, x, y)), attachGestures(element, gesturesOf(life))];
    return () => {
      for (const stop of stops) stop();
    };
  }, [life]);
  return (
    <canvas
      ref={canvas}
      class="life-canvas"
      data-testid="life-canvas"
      tabIndex={0}
      aria-busy={!life.documents.isShown.value}
      onMouseDown={takeKeys}
      aria-label="The universe. Press Enter for a pointer, move it with the arrow keys, and press Enter to use the tool."
      style={{ cursor: cursor.value }}
    />
  );
}
