// Makes the Life page's parts, and hands each the ones that it uses. No other file sees them all.
import "./life.css";
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../shell/controls/buttons";
import { openDialog } from "../shell/dialogs/opened";
import type { RelatedKinds } from "../shell/documents/your-work";
import { FileReceiver } from "../shell/file-receiver";
import type { RunningGame } from "../shell/game";
import { lazy } from "../shell/lazy";
import { Panel } from "../shell/panel";
import { usePaste } from "../shell/paste";
import { Scope } from "../shell/scope";
import type { Tab } from "../shell/side-panel";
import { Workspace } from "../shell/workspace";
import { Context } from "./bars/context";
import { Forecast } from "./bars/forecast";
import { Palette } from "./bars/palette";
import { Readouts } from "./bars/readouts";
import { Tools } from "./bars/tools";
import { Coordinates, Transport } from "./bars/transport";
import { Canvas } from "./canvas";
import * as make from "./commands";
import { Clipboard } from "./state/clipboard";
import { Editor } from "./state/editor";
import { newEngine, playerWorker } from "./state/engine";
import { Identification } from "./state/identify";
import { LifeDocument } from "./state/life-document";
import { Opening } from "./state/opening";
import { PopulationGraph } from "./state/population";
import { RuleFiles } from "./state/rule-files";
import { Saving } from "./state/saving";
import type { Search } from "./state/search";
import { Settings } from "./state/settings";
import { Startup } from "./state/start";
import { Unpacker } from "./state/unpacking";
import { PreviewContext } from "./tabs/previews";
import { OverlayPainter } from "./viewer/overlay-painter";
import { Player } from "./viewer/player";

const PatternTab = lazy(() => import("./tabs/pattern"));
const LibraryTab = lazy(() => import("./tabs/library"));
const AnalysisTab = lazy(() => import("./tabs/analysis"));
const ViewTab = lazy(() => import("./tabs/view"));
const Lesson = lazy(() => import("./lesson/lesson"));
const Save = lazy(() => import("./dialogs/save"));
const Gif = lazy(() => import("./dialogs/gif"));
const Share = lazy(() => import("./dialogs/share"));
const GoTo = lazy(() => import("./dialogs/go-to"));
const Fill = lazy(() => import("./dialogs/fill"));
const Choose = lazy(() => import("./dialogs/choose"));
const Label = lazy(() => import("./dialogs/label"));
const Stamp = lazy(() => import("./dialogs/stamp"));

export function createGame(): RunningGame {
  const [scope, panel, settings, overlay] = [new Scope(), new Panel(), new Settings(), new OverlayPainter()];
  const { notices } = scope;
  const engine = newEngine(scope, (reason) => notices.perform(() => startup.restart(reason)));
  const player = new Player(scope, playerWorker(engine), () => settings.looks.value);
  const editor = new Editor(notices, engine, player);
  const document = new LifeDocument(scope, engine, player, () => dialogs.save());
  const ruleFiles = new RuleFiles(scope, engine);
  const opening = new Opening(notices, engine, player, document, new Unpacker(scope, ruleFiles));
  const clipboard = new Clipboard(
    scope,
    engine,
    opening,
    () => document.isWelcome.peek() && !editor.hasSelection.peek(),
  );
  const identification = new Identification(scope, engine, player, editor);
  const saving = new Saving(scope, engine, player);
  const graph = new PopulationGraph();
  const lessonStep = signal<number | undefined>(undefined);
  const startup: Startup = new Startup(scope, engine, player, document, ruleFiles, settings);
  let search: Promise<Search> | undefined;
  const loadSearch = () => (search ??= import("./state/search").then(({ Search }) => new Search(scope)));

  player.screen.isMeasured = true;
  player.screen.overlay = (context, painted) => overlay.paint(context, painted);
  // A theme that the user chooses takes over from a script's.
  scope.own(settings.value.subscribe(() => (player.usesScriptLooks.value = false)));
  scope.own(player.frame.subscribe((frame) => frame && !frame.overlay?.status.pressed && graph.add(frame.status)));
  scope.own(opening.choice.subscribe((choice) => choice && openDialog(() => <Choose {...choice} />)));
  const timesForgotten = editor.watch((now) => now.timesForgotten);
  scope.effect(() => {
    const until = () => player.timeline.value;
    if (timesForgotten.value)
      notices.notify("warning", "Memory ran short, so older steps can no longer be undone.", { until });
  });
  startup.start().catch(notices.report);

  const opener = (Dialog: ComponentType) => () => openDialog(Dialog);
  const dialogs: make.Dialogs = {
    save: opener(() => <Save saving={saving} player={player} revision={document.revision} />),
    gif: opener(() => <Gif engine={engine} player={player} saving={saving} settings={settings} />),
    share: opener(() => <Share engine={engine} player={player} document={document} saving={saving} />),
    goTo: opener(() => <GoTo player={player} renumber={editing.renumber} />),
    fill: opener(() => <Fill editor={editor} />),
    label: opener(() => <Label engine={engine} player={player} description={document.description} />),
    stamp: opener(() => <Stamp clipboard={clipboard} />),
  };
  const running = make.runCommands(notices, player, dialogs);
  const tools = make.toolCommands(editor);
  const editing = make.editCommands(player, editor, document, clipboard, dialogs);
  const selecting = make.selectionCommands(player, editor, clipboard, dialogs);
  const viewing = make.viewCommands(player, settings, lessonStep);
  const filing = make.fileCommands(player, saving, dialogs, () => {
    panel.show("analysis");
    return identification.start();
  });
  const keyboard = make.keyboardCommands(editor);
  const groups = make.commandGroups(player, editor, { running, tools, editing, selecting, viewing, filing, keyboard });

  const browse = () => panel.show("library");
  const tabs: Tab[] = [
    {
      id: "pattern",
      label: "Pattern",
      content: () => (
        <PatternTab
          {...{ player, editor, document, ruleFiles, browse }}
          identify={filing.identify}
          lesson={viewing.lesson}
        />
      ),
    },
    {
      id: "library",
      label: "Library",
      content: () => <LibraryTab {...{ player, opening, clipboard, panel, engine }} />,
    },
    {
      id: "analysis",
      label: "Analyse",
      content: () => <AnalysisTab {...{ player, graph, identification, opening }} identify={filing.identify} />,
    },
    { id: "view", label: "View", content: () => <ViewTab {...{ player, settings, viewing, filing }} /> },
    {
      id: "search",
      label: "Search",
      content: lazy(async () => {
        const [{ default: SearchTab }, search] = await Promise.all([import("./tabs/search"), loadSearch()]);
        return { default: () => <SearchTab search={search} opening={opening} ruleForm={player.ruleForm} /> };
      }),
    },
  ];
  const kinds: RelatedKinds = {
    rule: { label: "Rule", open: ({ id }) => ruleFiles.use(id) },
    search: { label: "Search", open: async ({ id }) => (await loadSearch()).show(id).then(() => panel.show("search")) },
    stamp: { label: "Stamp", open: ({ id }) => clipboard.useStamp(id) },
  };

  /** With the panel closed, as it starts on a phone, nothing else would say what the first screen is. */
  function Welcome() {
    if (lessonStep.value !== undefined)
      return <Lesson {...{ lessonStep, player, editor, opening, overlay, panel, running }} />;
    if (panel.open.value || !document.isWelcome.value) return null;
    return (
      <div class="bar welcome">
        <strong>{player.about.value?.name}</strong>
        <Button command={viewing.lesson} />
      </div>
    );
  }

  const actions = (
    <>
      <IconButton command={filing.open} />
      <IconButton command={filing.save} />
      <IconButton command={filing.gif} testId="export-gif" />
      <IconButton command={filing.share} />
    </>
  );
  const openFloating = { label: "Open instead", run: () => clipboard.openFloating() };
  const transport = (
    <>
      <Context
        {...{ player, editor, selecting }}
        others={{ fill: editing.fill, identify: filing.identify, enter: keyboard.enter, openFloating }}
        forecast={<Forecast {...{ engine, player, editor }} revision={document.revision} />}
      />
      <Coordinates player={player} editor={editor} />
      <Transport player={player} running={running} viewing={viewing} />
    </>
  );
  const previews = { engine, theme: settings.theme };

  function View() {
    usePaste(clipboard.paste, opening.openFiles);
    useEffect(() => () => player.suspend(), []);
    const ready = startup.isReady.value;
    return (
      <PreviewContext.Provider value={previews}>
        <Workspace
          {...{ commands: groups, panel, tabs, kinds, document: document.stored }}
          readouts={ready && <Readouts status={player.status} />}
          actions={ready && actions}
          tools={ready && <Tools tools={tools} editing={editing} />}
          transport={ready && transport}
        >
          <Canvas player={player} editor={editor} isShown={document.isShown} />
          {ready && <Palette {...{ engine, player, editor, tools }} />}
          {ready && <Welcome />}
          <FileReceiver hint="Drop a pattern or a rule to open it" multiple onFiles={opening.openFiles} />
        </Workspace>
      </PreviewContext.Provider>
    );
  }
  return { scope, View };
}
