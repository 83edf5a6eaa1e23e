import type { Layout } from "zeroplayer";

/** From this many device pixels wide, a hexagonal cell is drawn as a hexagon. Smaller ones are simply sheared. */
export const HEXAGONS_FROM = 8;

/** A hexagon's corners, in widths and row heights from the top left of its cell. */
const CORNERS = [
  [0.5, -1 / 6],
  [1, 1 / 6],
  [1, 5 / 6],
  [0.5, 7 / 6],
  [0, 5 / 6],
  [0, 1 / 6],
] as const;

type Placement = Pick<Layout, "x" | "y" | "width" | "height">;

export function traceHexagon(path: Path2D, { x, y, width, height }: Placement, column: number, row: number): void {
  const [left, top] = [x + (column - row / 2) * width, y + row * height];
  // Ending on the first corner closes the outline. `closePath` would too, but slows as the path grows.
  path.moveTo(left, top + height / 6);
  for (const [across, down] of CORNERS) path.lineTo(left + across * width, top + down * height);
}
