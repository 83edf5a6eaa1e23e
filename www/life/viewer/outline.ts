import type { FrameLayout, Point, Span } from "#wasm/life-page";
import { traceShape } from "./shapes";

/** The pixel at a position that is counted in samples. */
export function pixelAt({ x, y, width, height, shear }: FrameLayout, column: number, row: number): Point {
  return { x: x + (column - shear * (row - 0.5)) * width, y: y + row * height };
}

/** The edge of a rectangle of samples, `grow` pixels further out. */
export function outline(layout: FrameLayout, { left, top, right, bottom }: Span, grow = 0): Path2D {
  const path = new Path2D();
  if ((layout.shear || layout.triangular) && right - left === 1 && bottom - top === 1) {
    traceShape(path, layout, left, top);
    return path;
  }
  const overhang = layout.triangular ? layout.width / 2 : 0;
  const corner = (column: number, row: number, across: number, down: number) => {
    const { x, y } = pixelAt(layout, column, row);
    path.lineTo(x + across * (grow + overhang), y + down * grow);
  };
  corner(left, top, -1, -1);
  corner(right, top, 1, -1);
  corner(right, bottom, 1, 1);
  corner(left, bottom, -1, 1);
  path.closePath();
  return path;
}
