import type { FrameLayout } from "#wasm/life-page";

/** From this many device pixels high, a hexagon or a triangle is drawn as one. A smaller one is drawn as a box. */
const SHAPES_FROM = 7;

export function hasShapes({ shear, triangular, height }: FrameLayout): boolean {
  return (shear > 0 || triangular) && height >= SHAPES_FROM;
}

/** A hexagon's corners, in widths and row heights from the top left of its cell. */
const CORNERS = [
  [0.5, -1 / 6],
  [1, 1 / 6],
  [1, 5 / 6],
  [0.5, 7 / 6],
  [0, 5 / 6],
  [0, 1 / 6],
] as const;

type Placement = Pick<FrameLayout, "x" | "y" | "width" | "height">;

export function traceHexagon(path: Path2D, { x, y, width, height }: Placement, column: number, row: number): void {
  const [left, top] = [x + (column - row / 2) * width, y + row * height];
  // Ending on the first corner closes the outline. `closePath` would too, but slows as the path grows.
  path.moveTo(left, top + height / 6);
  for (const [across, down] of CORNERS) path.lineTo(left + across * width, top + down * height);
}

/** A triangle is two columns wide, and points down if its coordinates have an even sum. */
export function traceTriangle(path: Path2D, layout: FrameLayout, column: number, row: number): void {
  const { x, y, width, height, firstColumn, firstRow } = layout;
  const [middle, top] = [x + (column + 0.5) * width, y + row * height];
  const [base, tip] = (firstColumn + firstRow + column + row) % 2 === 0 ? [top, top + height] : [top + height, top];
  path.moveTo(middle, tip);
  path.lineTo(middle - width, base);
  path.lineTo(middle + width, base);
  path.lineTo(middle, tip);
}

/** A cell of a layout that `hasShapes`. */
export function traceShape(path: Path2D, layout: FrameLayout, column: number, row: number): void {
  (layout.triangular ? traceTriangle : traceHexagon)(path, layout, column, row);
}
