import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentUnit } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, type ViewUpdate } from "@codemirror/view";
import { computed, effect, untracked, useComputed, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SourceProblem } from "#wasm/corewar-page";
import { watchSize } from "../../shell/environment";
import { useNotices } from "../../shell/notice-list";
import type { Parts } from "../parts";
import type { Player } from "../state/roster";
import { language } from "./language";
import { margins, showBreakpoints, showBytes, showRunning } from "./margins";
import { profileMargin, showProfile } from "./profile";
import { theme } from "./theme";

type Props = Parts<"roster" | "playback" | "inspector" | "explainer">;

/** Each player's text, selection and undo history, by its id, while another is shown. */
const states = new Map<number, EditorState>();

const dialect = new Compartment();

/** A column counts characters, and an offset UTF-16 units. */
function offsetOf(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  return from + [...text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
}

function toDiagnostic(doc: Text, { severity, line, column, length, message, hint }: SourceProblem): Diagnostic {
  const from = offsetOf(doc, line, column);
  return { severity, from, to: Math.min(from + length, doc.length), message: `${message}\n${hint}` };
}

/** When Chromium types over coloured text, it adds an inline style, which the Content Security Policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function createState({ roster, playback }: Props, { id, source }: Player, report: (error: unknown) => void) {
  const onUpdate = ({ docChanged, state }: ViewUpdate) => {
    if (!docChanged) return;
    playback.halt();
    roster.type(id, state.doc.toString()).catch(report);
  };
  // Mod+Enter is left to the page, where it plays the battle. Escape, then Tab, leaves the editor.
  const keys = [{ key: "Tab", run: acceptCompletion }, indentWithTab, ...defaultKeymap, ...historyKeymap];
  return EditorState.create({
    doc: source,
    extensions: [
      [dialect.of([]), theme, typeOverSelection, history(), highlightActiveLine(), indentUnit.of("    ")],
      margins((line) => roster.send({ kind: "toggleLine", player: id, line }).catch(report)),
      profileMargin,
      keymap.of(keys.filter(({ key }) => key !== "Mod-Enter")),
      EditorView.contentAttributes.of({ "aria-label": "Source. Press Escape, then Tab, to leave it.", tabindex: "0" }),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}

/** Keeps what the editor shows beside the text up to date. Returns the functions that stop it. */
function annotate({ roster, playback, inspector, explainer }: Props, view: EditorView, id: number): (() => void)[] {
  /** The player as the worker reports it, unless the text has been typed in since. */
  const answered = computed(() =>
    roster.typed.value[id] ? undefined : roster.players.value.find((it) => it.id === id),
  );
  const runningLine = computed(() => {
    const origin = playback.isShown.value && playback.frame.value?.process?.origin;
    const place = origin ? inspector.locate(origin) : undefined;
    return place?.player.id === id ? place.line : undefined;
  });
  const reference = computed(() => roster.referenceFor(roster.players.value.find((it) => it.id === id)?.dialect));
  const reveal = (position: number) => EditorView.scrollIntoView(position, { yMargin: 40 });
  return [
    // The list of problems takes its room from the editor, and must not hide the line that is being typed.
    watchSize(view.dom, () => view.hasFocus && view.dispatch({ scrollIntoView: true })),
    effect(() => reference.value && view.dispatch({ effects: dialect.reconfigure(language(reference.value)) })),
    effect(() => {
      if (!answered.value) return;
      const { lines, problems, breakLines = [] } = answered.value;
      const diagnostics = problems.map((problem) => toDiagnostic(view.state.doc, problem));
      view.dispatch(setDiagnostics(view.state, diagnostics), {
        effects: [showBytes(explainer.showsProfile.value ? [] : lines), showBreakpoints(breakLines)],
      });
    }),
    effect(() => (explainer.showsProfile.value ? untracked(() => explainer.watch()) : undefined)),
    effect(() => {
      const report = explainer.result.current?.players[answered.value?.seat ?? -1];
      const isWanted = explainer.showsProfile.value && !roster.fault.value;
      view.dispatch({ effects: showProfile(isWanted ? report?.profile : undefined) });
    }),
    effect(() => {
      const line = runningLine.value;
      // Following a process must not scroll the text from under someone who is typing.
      const scroll = line && !view.hasFocus ? [reveal(offsetOf(view.state.doc, line, 1))] : [];
      view.dispatch({ effects: [showRunning(line), ...scroll] });
    }),
    effect(() => {
      const place = inspector.wantedCursor.value;
      if (place?.player !== id) return;
      inspector.wantedCursor.value = undefined;
      const anchor = offsetOf(view.state.doc, place.line, place.column);
      view.dispatch({ selection: { anchor }, effects: reveal(anchor) });
      view.focus();
    }),
  ];
}

/** The source of the player being edited, in CodeMirror. */
export default function Editor(props: Props) {
  const { roster, playback, inspector } = props;
  const { report } = useNotices();
  const host = useRef<HTMLDivElement>(null);
  const id = useComputed(() => inspector.edited.value?.id).value;
  // The editor turns to whoever's code the followed process has come to, unless somebody is typing in it.
  const runningSeat = useComputed(() => playback.frame.value?.process?.origin?.player);
  useSignalEffect(() => {
    const seat = inspector.process.value && runningSeat.value;
    const isInUse = inspector.wantedCursor.peek() || host.current === document.activeElement;
    if (seat && !isInUse) inspector.chosen.value = roster.players.peek()[seat - 1]?.id;
  });
  useLayoutEffect(() => {
    const player = inspector.edited.peek();
    if (!player) return;
    for (const known of states.keys()) if (!roster.players.peek().some((it) => it.id === known)) states.delete(known);
    // In a shadow root CodeMirror adopts its style sheets, where the page's policy would refuse a style element.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const state = states.get(player.id) ?? createState(props, player, report);
    const view = new EditorView({ state, parent: root, root });
    view.dispatch({ scrollIntoView: true });
    const stops = annotate(props, view, player.id);
    return () => {
      for (const stop of stops) stop();
      states.set(player.id, view.state);
      view.destroy();
    };
  }, [id]);
  return <div ref={host} class="editor" data-testid="editor" />;
}
