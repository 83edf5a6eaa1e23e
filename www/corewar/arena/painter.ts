import type { ArenaFrame, OwnerColours } from "#wasm/corewar-page";
import { token } from "../../shell/environment";
import { formatByte } from "../format";
import { CELLS, type CellGeometry, SIDE } from "../state/camera";

/** How long a write or a `live` glows, and in how many steps it fades. */
const FLASH_MS = 420;
const FLASH_STEPS = 7;
/** In device pixels. A narrower cell is drawn without its digits, which could not be read. */
const NARROWEST_TEXT = 8;
const BREAKPOINT_COLOUR = "#ff5c5c";
const WATCH_COLOUR = "#ffe14d";

/** What else is marked on a cell, as bits. */
const MARKS = { breakpoint: 1, watched: 2 };

type Rgb = readonly [number, number, number];
const WHITE: Rgb = [255, 255, 255];
const HEX = Array.from({ length: 256 }, (_, byte) => formatByte(byte));

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: 0 | 1 | 2) => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

/** Everything that decides how a cell is drawn. */
interface Look {
  byte: number;
  owner: number;
  isOccupied: boolean;
  /** The player in whose colour the process on it is marked, or 0 to invert the cell. */
  occupant: number;
  /** From 0 to `FLASH_STEPS`. */
  writeGlow: number;
  liveGlow: number;
  marks: number;
}

function keyOf({ byte, owner, isOccupied, occupant, writeGlow, liveGlow, marks }: Look): number {
  const glows = (writeGlow << 12) | (liveGlow << 15);
  return byte | (owner << 8) | (Number(isOccupied) << 11) | glows | (marks << 18) | (occupant << 20);
}

/** Draws the arena on a canvas, repainting only the cells that have changed. */
export class Painter {
  /** For each cell, the `keyOf` the look that it was last drawn with. */
  private readonly painted = new Int32Array(CELLS);
  private paintedLayout = "";
  /** When each cell began to glow, on the clock of animation frames. */
  private readonly writtenAt = new Float64Array(CELLS).fill(-Infinity);
  private readonly livedAt = new Float64Array(CELLS).fill(-Infinity);
  private seenCycle = Infinity;
  private baseline = 0;

  constructor(
    readonly context: CanvasRenderingContext2D,
    private readonly colours: OwnerColours[],
  ) {}

  /** Has the next `paint` draw every cell, as it must once the canvas has been cleared. */
  forget(): void {
    this.paintedLayout = "";
  }

  /** Lights the cells in which something has happened since the last frame that this saw. */
  flash({ status, writeCycles, liveCycles }: ArenaFrame, now: number): void {
    for (let address = 0; address < CELLS; address++) {
      if ((writeCycles[address] ?? 0) > this.seenCycle) this.writtenAt[address] = now;
      if ((liveCycles[address] ?? 0) > this.seenCycle) this.livedAt[address] = now;
    }
    if (status.cycle < this.seenCycle) for (const times of [this.writtenAt, this.livedAt]) times.fill(-Infinity);
    this.seenCycle = status.cycle;
  }

  /** Returns whether anything still glows, and so needs another frame. */
  paint(frame: ArenaFrame, layout: CellGeometry, now: number, marksOwners: boolean): boolean {
    const { left, top, cellWidth, cellHeight } = layout;
    const { width, height } = this.context.canvas;
    if (JSON.stringify(layout) !== this.paintedLayout) this.adopt(layout);

    const marks = new Uint8Array(CELLS);
    const mark = (addresses: number[], bit: number) => {
      for (const address of addresses) marks[address] = (marks[address] ?? 0) | bit;
    };
    mark(frame.breakpoints, MARKS.breakpoint);
    mark(frame.watched, MARKS.watched);

    const glow = (since = -Infinity) => Math.max(0, Math.ceil(FLASH_STEPS * Math.min(1, 1 - (now - since) / FLASH_MS)));
    let isGlowing = false;
    for (let address = 0; address < CELLS; address++) {
      const [x, y] = [left + (address % SIDE) * cellWidth, top + Math.floor(address / SIDE) * cellHeight];
      if (x >= width || y >= height || x <= -cellWidth || y <= -cellHeight) continue;
      const look = {
        byte: frame.memory[address] ?? 0,
        owner: frame.owners[address] ?? 0,
        isOccupied: frame.occupied[address] !== 0,
        occupant: marksOwners ? (frame.occupied[address] ?? 0) : 0,
        writeGlow: glow(this.writtenAt[address]),
        liveGlow: glow(this.livedAt[address]),
        marks: marks[address] ?? 0,
      };
      isGlowing ||= look.writeGlow + look.liveGlow > 0;
      if (keyOf(look) === this.painted[address]) continue;
      this.painted[address] = keyOf(look);
      this.paintCell(look, x, y, layout);
    }
    return isGlowing;
  }

  private adopt(layout: CellGeometry): void {
    const { context } = this;
    this.paintedLayout = JSON.stringify(layout);
    this.painted.fill(-1);
    // Large cells can spare a margin; small ones need every pixel.
    const room = layout.cellWidth - Math.max(1, (layout.cellWidth - 8) * 0.3);
    const family = token("--mono");
    for (let size = layout.cellHeight + 1; size > 0; size--) {
      context.font = `${size}px ${family}`;
      if (context.measureText("00").width <= room) break;
    }
    context.textAlign = "center";
    this.baseline = Math.round((layout.cellHeight + context.measureText("0").actualBoundingBoxAscent) / 2);
  }

  /** The colours of a cell's ground and of its digits. */
  private inks({ owner, isOccupied, occupant, writeGlow, liveGlow }: Look): [Rgb, Rgb] {
    const { text = WHITE, ground = WHITE, occupied = WHITE } = this.colours[owner] ?? {};
    if (isOccupied) return [(occupant && this.colours[occupant]?.occupied) || occupied, [0, 0, 0]];
    const [write, live] = [writeGlow / FLASH_STEPS, liveGlow / FLASH_STEPS];
    return [mix(mix(ground, text, 0.45 * write), WHITE, 0.4 * live), mix(text, WHITE, Math.max(write, live))];
  }

  private paintCell(look: Look, x: number, y: number, { cellWidth, cellHeight }: CellGeometry): void {
    const { context } = this;
    const [ground, digits] = this.inks(look);
    context.fillStyle = `rgb(${ground})`;
    context.fillRect(x, y, cellWidth, cellHeight);
    context.fillStyle = `rgb(${digits})`;
    if (cellWidth >= NARROWEST_TEXT) {
      context.fillText(HEX[look.byte] ?? "", x + cellWidth / 2, y + this.baseline);
    } else if (!look.isOccupied) {
      const inset = look.byte === 0 ? Math.floor(cellHeight / 2) : 1;
      context.fillRect(x + inset, y + inset, Math.max(1, cellWidth - 2 * inset), Math.max(1, cellHeight - 2 * inset));
    }

    const thickness = Math.max(1, Math.round(cellHeight / 12));
    if (look.marks & MARKS.watched) {
      context.fillStyle = WATCH_COLOUR;
      context.fillRect(x, y + cellHeight - thickness, cellWidth, thickness);
    }
    if (look.marks & MARKS.breakpoint) {
      context.strokeStyle = BREAKPOINT_COLOUR;
      context.lineWidth = thickness;
      context.strokeRect(x + thickness / 2, y + thickness / 2, cellWidth - thickness, cellHeight - thickness);
    }
  }
}
