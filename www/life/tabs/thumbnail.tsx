import { useEffect, useRef } from "preact/hooks";
import type { LifeFrame } from "zeroplayer";
import { notify } from "../../shell/notices";
import { Painter } from "../canvas/painter";
import { theme } from "../state/settings";
import { newStudio } from "../state/studio";

/** In CSS pixels. */
const [WIDTH, HEIGHT, MARGIN] = [72, 56, 4];
/** A thumbnail has two pixels to a CSS pixel on any screen, and may give a cell just one of them. */
const FINENESS = 2;

const studio = newStudio((message) => notify("error", message));
const frames = new Map<string, Promise<LifeFrame>>();

function frameOf(pattern: string): Promise<LifeFrame> {
  const [size, margin] = [
    { x: WIDTH * FINENESS, y: HEIGHT * FINENESS },
    { x: MARGIN * FINENESS, y: MARGIN * FINENESS },
  ];
  const frame = frames.get(pattern) ?? studio.call((worker) => worker.thumbnail(pattern, { size, margin, ratio: 1 }));
  frames.set(pattern, frame);
  return frame;
}

/** Opening the pattern will say what is wrong with it. */
const leaveBlank = (): void => {};

export function Thumbnail({ pattern }: { pattern: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const looks = { theme: theme.value, gridLines: true, marks: false };
  useEffect(() => {
    frameOf(pattern).then((frame) => {
      const [painter, context] = [new Painter(), canvas.current?.getContext("2d")];
      painter.accept(frame);
      if (context) painter.paint(context, looks);
    }, leaveBlank);
  }, [pattern, looks.theme]);
  return <canvas ref={canvas} class="thumbnail" width={WIDTH * FINENESS} height={HEIGHT * FINENESS} />;
}
