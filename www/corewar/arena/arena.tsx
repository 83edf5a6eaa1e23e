import { useEffect, useRef } from "preact/hooks";
import { prefersReducedMotion, watchSize } from "../../shell/environment";
import { FrameLoop } from "../../shell/frame-loop";
import { attachGestures, type Point } from "../../shell/gestures";
import { useNotices } from "../../shell/notice-list";
import type { Notices } from "../../shell/notices";
import { Scope } from "../../shell/scope";
import type { Parts } from "../parts";
import { type CellGeometry, SIDE } from "../state/camera";
import { Painter } from "./painter";

const inDevicePixels = ({ x, y }: Point): Point => ({ x: x * devicePixelRatio, y: y * devicePixelRatio });

type Props = Parts<"roster" | "playback" | "inspector" | "looks">;

/** Keeps the canvas painted and listening. Returns the function that stops it. */
function animate({ playback, inspector, looks }: Props, notices: Notices, room: HTMLElement, painter: Painter) {
  const { frame } = playback;
  const { camera, layout } = inspector;
  const { canvas } = painter.context;
  const scope = new Scope();
  const draw = (now: number) => {
    const shown = frame.peek();
    return shown !== undefined && painter.paint(shown, layout.peek(), now, looks.value.peek().marksOwners);
  };
  const loop = new FrameLoop(scope, async () => draw(performance.now()));
  const resize = (roomWidth: number, roomHeight: number) => {
    const { width, height } = camera.resize(roomWidth, roomHeight);
    Object.assign(canvas, { width, height });
    Object.assign(canvas.style, { width: `${width / devicePixelRatio}px`, height: `${height / devicePixelRatio}px` });
    layout.value = camera.layout();
    painter.forget();
    draw(performance.now());
  };
  scope.own(watchSize(room, resize));
  scope.effect(() => {
    if (frame.value && !prefersReducedMotion.value) painter.flash(frame.value, performance.now());
    void [layout.value, looks.value.value];
    loop.request();
  });
  scope.own(
    attachGestures(canvas, {
      pan: (dx, dy) => inspector.moveCamera((it) => it.pan(dx * devicePixelRatio, dy * devicePixelRatio)),
      zoom: (factor, about) => inspector.moveCamera((it) => it.zoom(factor, inDevicePixels(about))),
      tap: (at) => {
        const address = camera.addressAt(inDevicePixels(at));
        if (address !== undefined) inspector.pick(address).catch(notices.report);
      },
    }),
  );
  return () => scope.dispose();
}

/** A ring around a cell. It lies over the canvas, so it can be larger than a cell and hide nothing. */
function Ring({ kind, address, layout }: { kind: string; address: number | undefined; layout: CellGeometry }) {
  if (address === undefined) return null;
  const { left, top, cellWidth, cellHeight } = layout;
  const px = (length: number) => `${length / devicePixelRatio}px`;
  const [x, y] = [left + (address % SIDE) * cellWidth, top + Math.floor(address / SIDE) * cellHeight];
  return (
    <div class={`ring ${kind}`} style={{ left: px(x), top: px(y), width: px(cellWidth), height: px(cellHeight) }} />
  );
}

function Rings({ playback, inspector: { layout, cell } }: Props) {
  return (
    <>
      <Ring kind="followed" address={playback.frame.value?.process?.pc} layout={layout.value} />
      <Ring kind="chosen" address={cell.value} layout={layout.value} />
    </>
  );
}

/** The 64 by 64 cells. */
export function Arena(props: Props) {
  const notices = useNotices();
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = props.roster.references.value[0]?.colours;
  useEffect(() => {
    const context = canvas.current?.getContext("2d", { alpha: true });
    if (context && room.current && colours) return animate(props, notices, room.current, new Painter(context, colours));
  }, [colours]);
  return (
    <div ref={room} class="arena-room">
      <div class="arena">
        <canvas
          ref={canvas}
          data-testid="arena"
          role="img"
          tabIndex={0}
          aria-label="The arena. Arrow keys choose a cell."
        />
        <Rings {...props} />
      </div>
    </div>
  );
}
