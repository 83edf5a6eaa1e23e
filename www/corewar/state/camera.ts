import type { Point } from "../../shell/gestures";

/** Cells along each side of the arena. */
export const SIDE = 64;
export const CELLS = SIDE * SIDE;

/** Two hexadecimal digits are wider than they are tall, so a cell may stretch this far. */
const WIDEST_CELL = 1.65;
/** On an upright phone a cell may be this much taller than it is wide, to use the height. */
const TALLEST_CELL = 1.3;
const MAX_MAGNIFIED_PX = 48;

/** Where the cells lie on the canvas, in whole device pixels, so that every edge is sharp. */
export interface CellGeometry {
  left: number;
  top: number;
  cellWidth: number;
  cellHeight: number;
}

/** How far the arena is magnified, and the point at the centre, in cells. */
export interface Pose extends Point {
  magnification: number;
}

/** The part of the arena that a canvas shows. Lengths are in device pixels. */
export class Camera {
  private width = SIDE;
  private height = SIDE;
  private magnification = 1;
  /** The point at the canvas's centre, in cells. */
  private centre = { x: SIDE / 2, y: SIDE / 2 };

  /** Returns the size of the canvas, in which the whole arena fits exactly, for this much room. */
  resize(roomWidth: number, roomHeight: number): { width: number; height: number } {
    const cellHeight = Math.max(1, Math.floor(Math.min(roomWidth * TALLEST_CELL, roomHeight) / SIDE));
    const cellWidth = Math.max(1, Math.floor(Math.min(roomWidth / SIDE, cellHeight * WIDEST_CELL)));
    this.width = cellWidth * SIDE;
    this.height = cellHeight * SIDE;
    this.keepInside();
    return { width: this.width, height: this.height };
  }

  pose(): Pose {
    return { magnification: this.magnification, ...this.centre };
  }

  setPose({ magnification, x, y }: Pose = { magnification: 1, x: SIDE / 2, y: SIDE / 2 }): void {
    this.magnification = magnification;
    this.centre = { x, y };
    // The centre's limits depend on the canvas's size, so they apply only once it has one.
    if (this.width > SIDE) this.keepInside();
  }

  layout(): CellGeometry {
    const { cellWidth, cellHeight } = this.cellSize();
    const left = Math.round(this.width / 2 - this.centre.x * cellWidth);
    const top = Math.round(this.height / 2 - this.centre.y * cellHeight);
    return { left, top, cellWidth, cellHeight };
  }

  addressAt(point: Point): number | undefined {
    const { x, y } = this.toCells(point);
    return x < 0 || y < 0 || x >= SIDE || y >= SIDE ? undefined : Math.floor(y) * SIDE + Math.floor(x);
  }

  fit(): void {
    this.magnification = 1;
    this.keepInside();
  }

  pan(dx: number, dy: number): void {
    const { cellWidth, cellHeight } = this.cellSize();
    this.centre = { x: this.centre.x - dx / cellWidth, y: this.centre.y - dy / cellHeight };
    this.keepInside();
  }

  zoom(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const before = this.toCells(about);
    const most = Math.max(1, (MAX_MAGNIFIED_PX * devicePixelRatio * SIDE) / this.height);
    this.magnification = Math.min(Math.max(this.magnification * factor, 1), most);
    const after = this.toCells(about);
    this.centre = { x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y };
    this.keepInside();
  }

  /** Pans just far enough to show a cell. */
  reveal(address: number): void {
    const { left, top, cellWidth, cellHeight } = this.layout();
    const shift = (start: number, size: number, room: number) => Math.max(0, -start) - Math.max(0, start + size - room);
    this.pan(
      shift(left + (address % SIDE) * cellWidth, cellWidth, this.width),
      shift(top + Math.floor(address / SIDE) * cellHeight, cellHeight, this.height),
    );
  }

  private cellSize(): Pick<CellGeometry, "cellWidth" | "cellHeight"> {
    const height = (this.height / SIDE) * this.magnification;
    // A narrow screen starts with narrow cells, which widen as soon as they are magnified.
    const width = Math.min(height * WIDEST_CELL, (this.width / SIDE) * this.magnification ** 2);
    return { cellWidth: Math.floor(width), cellHeight: Math.floor(height) };
  }

  private toCells({ x, y }: Point): Point {
    const { left, top, cellWidth, cellHeight } = this.layout();
    return { x: (x - left) / cellWidth, y: (y - top) / cellHeight };
  }

  private keepInside(): void {
    const { cellWidth, cellHeight } = this.cellSize();
    const clamp = (centre: number, shown: number) =>
      shown >= SIDE ? SIDE / 2 : Math.min(Math.max(centre, shown / 2), SIDE - shown / 2);
    this.centre = {
      x: clamp(this.centre.x, this.width / cellWidth),
      y: clamp(this.centre.y, this.height / cellHeight),
    };
  }
}
