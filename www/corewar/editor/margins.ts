// What the editor shows beside the text: breakpoints, addresses and bytes, and the line being run.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";
import type { AssembledLine } from "#wasm/corewar-page";
import { formatByte } from "../format";
import { lineMarks } from "./line-marks";

/** Bytes that fit in the margin. The tooltip has them all. */
const MAX_BYTES = 7;

class BreakpointMarker extends GutterMarker {
  override elementClass = "breakpoint";
}

class BytesMarker extends GutterMarker {
  constructor(private readonly line: AssembledLine) {
    super();
  }

  override eq(other: BytesMarker): boolean {
    return this.line.address === other.line.address && this.line.bytes.join() === other.line.bytes.join();
  }

  override toDOM(): Node {
    const bytes = this.line.bytes.map(formatByte);
    const shown = bytes.length > MAX_BYTES ? `${bytes.slice(0, MAX_BYTES - 1).join("")}…` : bytes.join("");
    const title = `${this.line.address}: ${bytes.join(" ")}`;
    const element = Object.assign(document.createElement("span"), { title });
    const address = Object.assign(document.createElement("b"), { textContent: `${this.line.address}`.padStart(3) });
    element.append(address, ` ${shown}`);
    return element;
  }
}

const breakpoints = lineMarks<GutterMarker>();
const bytes = lineMarks<GutterMarker>();
const running = lineMarks<Decoration>();
const RUNNING = Decoration.line({ class: "running" });

export const showBreakpoints = (lines: number[]) =>
  breakpoints.replace.of(lines.map((it) => [it, new BreakpointMarker()]));
export const showBytes = (lines: AssembledLine[]) =>
  bytes.replace.of(lines.map((it) => [it.line, new BytesMarker(it)]));
export const showRunning = (line: number | undefined) => running.replace.of(line ? [[line, RUNNING]] : []);

/** A click on a line's number, or F9, asks for its breakpoint to be toggled. */
export function margins(toggleBreakpoint: (line: number) => void): Extension {
  const toggleAt = (view: EditorView, position: number) => {
    toggleBreakpoint(view.state.doc.lineAt(position).number);
    return true;
  };
  return [
    [breakpoints.field, bytes.field, running.field],
    gutterLineClass.from(breakpoints.field),
    EditorView.decorations.from(running.field),
    lineNumbers({ domEventHandlers: { mousedown: (view, line) => toggleAt(view, line.from) } }),
    gutter({ class: "bytes", markers: (view) => view.state.field(bytes.field) }),
    keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}
