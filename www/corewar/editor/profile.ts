// The profile in the editor: runs and cycles in the margin, and each loop's cost after its last line.
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, WidgetType } from "@codemirror/view";
import type { LineProfile, LoopProfile, Profile } from "#wasm/corewar-page";
import { counted, formatCount } from "../../shell/text";
import { lineMarks } from "./line-marks";

const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

class RunsMarker extends GutterMarker {
  /** `share` is of the line that took the most cycles. */
  constructor(
    private readonly line: LineProfile,
    private readonly share: number,
  ) {
    super();
  }

  override toDOM(): Node {
    const { runs, cycles, cost, foreignRuns } = this.line;
    const others = foreignRuns > 0 ? `, and ${counted(foreignRuns, "run")} by other players` : "";
    const element = Object.assign(document.createElement("span"), {
      className: foreignRuns > 0 ? "foreign" : "",
      textContent: `${SHORT.format(runs).padStart(5)}× ${SHORT.format(cycles).padStart(5)} cy`,
      title: `${counted(runs, "run")} of ${cost} cycles: ${formatCount(cycles)} cycles${others}`,
    });
    element.style.setProperty("--filled", `${100 * this.share}%`);
    return element;
  }
}

class LoopNote extends WidgetType {
  constructor(private readonly loop: LoopProfile) {
    super();
  }

  override toDOM(): HTMLElement {
    const { firstLine, cost, passes, hasLive } = this.loop;
    const facts = `${formatCount(cost)} cycles a pass, ${formatCount(passes)}×${hasLive ? "" : ", no live"}`;
    const textContent = `↺ to line ${firstLine}: ${facts}`;
    return Object.assign(document.createElement("div"), { className: "loop", textContent });
  }
}

const runs = lineMarks<GutterMarker>();
const loops = lineMarks<Decoration>("end");

export function showProfile({ lines, loops: found }: Profile = { lines: [], loops: [] }) {
  const busiest = Math.max(1, ...lines.map(({ cycles }) => cycles));
  const note = (loop: LoopProfile) => Decoration.widget({ widget: new LoopNote(loop), block: true, side: 1 });
  return [
    runs.replace.of(lines.map((it) => [it.line, new RunsMarker(it, it.cycles / busiest)])),
    loops.replace.of(found.map((it) => [it.lastLine, note(it)])),
  ];
}

export const profileMargin: Extension = [
  runs.field,
  loops.field,
  gutter({ class: "profile", markers: (view) => view.state.field(runs.field) }),
  EditorView.decorations.from(loops.field),
];
