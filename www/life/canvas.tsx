import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Edit, Point } from "#wasm/life-page";
import { watchSize } from "../shell/environment";
import { attachGestures, type Gestures } from "../shell/gestures";
import type { Parts } from "./parts";
import type { Editor } from "./state/editor";
import type { Player } from "./viewer/player";

/** Room left round a fitted pattern, beyond what the bars cover, in CSS pixels. */
const PADDING = 14;

function cursorOf(editor: Editor): string {
  const [now, tool] = [editor.status.value, editor.tool.value];
  if (now?.floating) return "move";
  if (tool === "hand") return "grab";
  return tool === "select" && now?.onSelection ? "move" : "crosshair";
}

function gesturesOf(player: Player, editor: Editor): Gestures {
  const hover = (at: Point): Edit => ({ hover: player.screen.inDevicePixels(at) });
  const move = (path: Point[]) => editor.edit(...path.map(hover));
  return {
    ...player.cameraGestures(),
    hover: (at) => editor.edit(at ? hover(at) : "leave"),
    press(at, event) {
      // Any tool puts floating cells down.
      const tool = editor.status.peek()?.floating ? "select" : editor.tool.peek();
      if (event.button !== 0 || tool === "hand") return undefined;
      editor.edit(hover(at));
      if (tool === "picker") return { move, end: () => editor.pickState(), cancel() {} };
      editor.edit({ press: { tool, state: editor.drawnState.peek() } });
      return { move, end: () => editor.edit("release"), cancel: () => editor.edit("cancel") };
    },
  };
}

function fitTo(player: Player, canvas: HTMLCanvasElement, x: number, y: number): void {
  const style = getComputedStyle(canvas);
  const inset = (side: string) =>
    (Number.parseFloat(style.getPropertyValue(`--inset-${side}`)) + PADDING) * devicePixelRatio;
  const margin = { x: inset("left"), y: Math.max(inset("top"), inset("bottom")) };
  player.screen.showOn(canvas, { size: { x, y }, margin, ratio: devicePixelRatio });
}

/** A click hands the keys back to the game, without the focus ring that the next key would otherwise light. */
function takeKeys(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  getSelection()?.removeAllRanges();
}

export function Canvas({ player, editor, document: { isShown } }: Parts<"player" | "editor" | "document">) {
  const cursor = useComputed(() => cursorOf(editor));
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const stops = [
      watchSize(element, (x, y) => fitTo(player, element, x, y)),
      attachGestures(element, gesturesOf(player, editor)),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [player, editor]);
  return (
    <canvas
      ref={canvas}
      class="life-canvas"
      data-testid="life-canvas"
      tabIndex={0}
      aria-busy={!isShown.value}
      onMouseDown={takeKeys}
      aria-label="The universe. Press Enter for a pointer, move it with the arrow keys, and press Enter to use the tool."
      style={{ cursor: cursor.value }}
    />
  );
}
