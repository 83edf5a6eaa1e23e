import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Remote, transfer } from "comlink";
import type {
  About,
  Action,
  Edit,
  EditorStatus,
  LifeFacts,
  RuleForm,
  Seek,
  Tool,
  ViewerStatus,
} from "#wasm/life-page";
import { Panel, type Tab } from "../../shell/panel";
import { WorkerHost } from "../../shell/workers/host";
import type { SavedFormat } from "../dialogs/saving";
import { trailColours } from "../viewer/themes";
import { ViewerSession } from "../viewer/viewer-session";
import type { Engine } from "../workers/engine";
import type { RunnerFrame } from "../workers/runner";
import { Clipboard } from "./clipboard";
import { Documents } from "./documents";
import { Identification } from "./identify";
import { Opening } from "./opening";
import { OverlayPainter } from "./overlay-painter";
import { PopulationGraph } from "./population";
import { RuleFiles } from "./rule-files";
import { Settings } from "./settings";

export type Request<Result> = (engine: Remote<Engine>) => Promise<Result>;

/** The hand only moves the camera and the picker only chooses a state, so the editor knows neither. */
export type PageTool = Tool | "hand" | "picker";

/** Edits that cannot change the document. */
const isHarmless = (edit: Edit): boolean => edit === "leave" || (typeof edit === "object" && "hover" in edit);

/**
 * The Life page: a viewer with tools, and a document to keep the work in.
 *
 * What the user does takes effect in that order. Most of it is sent to the worker at once, through `ask` or `change`.
 * What takes several steps, such as opening a file, runs in `exclusively`, and later requests wait for it.
 */
export class LifeSession extends ViewerSession {
  /** Missing until the first frame. */
  readonly editor = signal<EditorStatus | undefined>(undefined);
  readonly ruleForm = signal<RuleForm | undefined>(undefined);
  /** How many floating cells the grid would drop, if any. */
  readonly dropped = signal<string | undefined>(undefined);
  readonly facts = signal<LifeFacts>({ namedRules: [], maxFileBytes: Infinity });
  /** The description as it is being typed, which the worker's copy trims and lags behind. */
  readonly typedAbout = signal<About | undefined>(undefined);
  readonly hasSelection = this.watchEditor((now) => now.selection !== undefined);
  readonly timeline = this.watch((now) => now.timeline);
  /** Changes whenever the pattern or its description does. */
  readonly revision = computed(() => {
    const { lastEdit, generation } = this.status.value ?? {};
    return `${lastEdit} ${generation} ${this.editor.value?.edits}`;
  });
  /** The step of the lesson that is shown, if it is open. */
  readonly lessonStep = signal<number | undefined>(undefined);
  readonly isReady = signal(false);
  readonly tool = signal<PageTool>("pencil");
  /** What the dialogs and tabs remember while they are closed. */
  readonly choices = {
    fillPercent: signal(35),
    saveFormat: signal<SavedFormat>("rle"),
    gzip: signal(false),
    moreForSelection: signal(false),
    libraryQuery: signal(""),
    libraryKind: signal(""),
  };
  private readonly chosenState = signal(1);
  /** The state that the tools draw. */
  readonly drawnState = computed(() =>
    this.chosenState.value < this.states.value.length ? this.chosenState.value : 1,
  );

  readonly panel: Panel;
  readonly ruleFiles = new RuleFiles(this);
  readonly documents = new Documents(this);
  readonly opening = new Opening(this);
  readonly clipboard = new Clipboard(this);
  readonly identification = new Identification(this);
  readonly overlay = new OverlayPainter();
  readonly graph = new PopulationGraph();

  /** Counts the changes that have been asked for, and those that a frame has shown. */
  private readonly changes = { asked: 0, shown: 0 };
  private readonly host = new WorkerHost<Engine>(
    () => new Worker(new URL("../workers/engine.ts", import.meta.url), { type: "module" }),
    (reason) => this.recover(reason),
  );
  /** Settles when the last request may be followed. Missing while requests can be sent at once. */
  private queue: Promise<unknown> | undefined;

  constructor(
    tabs: Tab[],
    readonly settings = new Settings(),
  ) {
    super(() => ({ theme: settings.theme.value, gridLines: settings.value.value.gridLines }));
    this.panel = new Panel(tabs);
    this.screen.isMeasured = true;
    // A theme that the user chooses takes over from a script's.
    this.own(settings.value.subscribe(() => (this.usesScriptLooks.value = false)));
    this.screen.overlay = (context, painted) => this.overlay.paint(context, painted);
    this.own(() => this.host.stop());
    this.exclusively(() => this.start()).catch(this.notices.report);
  }

  watchEditor<Value>(pick: (status: EditorStatus) => Value): ReadonlySignal<Value | undefined> {
    return computed(() => this.editor.value && pick(this.editor.value));
  }

  /** Whether the figures do not show the last change yet. */
  get isBehind(): boolean {
    return this.changes.shown < this.changes.asked;
  }

  chooseState(state: number): void {
    this.chosenState.value = state;
  }

  /** Chooses the state under the pointer, and goes back to the pencil. */
  async pickState(): Promise<void> {
    await this.settled();
    this.chooseState(this.editor.peek()?.pointerState ?? 1);
    this.tool.value = "pencil";
  }

  /** Reaches the worker now, ahead of any request that is waiting its turn. */
  call<Result>(request: Request<Result>): Promise<Result> {
    if (this.ended.aborted) return new Promise(() => {});
    return this.host.call(request);
  }

  /** As `call`, for a request that may change the document. */
  async callAndKeep<Result>(request: Request<Result>): Promise<Result> {
    this.invalidate();
    const result = this.call(request);
    await Promise.allSettled([result, this.documents.checkForEdits()]);
    return result;
  }

  /** Reads from the worker. */
  ask<Result>(request: Request<Result>): Promise<Result> {
    return this.inTurn(() => this.call(request));
  }

  /** Changes the document, shows it and keeps it. */
  change<Result>(request: Request<Result>): Promise<Result> {
    const count = ++this.changes.asked;
    const result = this.inTurn(() => this.callAndKeep(request));
    void this.settled().then(() => (this.changes.shown = count));
    return result;
  }

  /** Runs a task that later requests must not overtake. It must use `call`, since `ask` would wait for it. */
  exclusively<Result>(task: () => Promise<Result>): Promise<Result> {
    const done = (this.queue ?? Promise.resolve()).then(task);
    this.holdUntil(done);
    return done;
  }

  attempt(...actions: Action[]): Promise<void> {
    const request: Request<void> = (engine) => {
      this.documents.noteMove();
      return engine.apply(actions);
    };
    this.documents.noteUse();
    // Such a move ends a drag, and Reset may carry a rule back.
    if (actions.some((action) => typeof action === "object" && "seek" in action)) return this.change(request);
    return this.show(request);
  }

  /** Applies edits, for a caller that shows a refusal itself. */
  attemptEdit(...edits: Edit[]): Promise<void> {
    const request: Request<void> = (engine) => engine.edit(edits);
    return edits.every(isHarmless) ? this.show(request) : this.change(request);
  }

  /** Applies edits. A refusal becomes a notice. */
  edit(...edits: Edit[]): void {
    this.attemptEdit(...edits).catch(this.notices.report);
  }

  describe(changes: Partial<About>): Promise<void> {
    const { name = "", author = "", comments = "" } = this.typedAbout.peek() ?? this.about.peek() ?? {};
    const about = { name, author, comments, ...changes };
    this.typedAbout.value = about;
    this.documents.work.edited();
    return this.callAndKeep((engine) => engine.edit([{ describe: about }]));
  }

  /** Carries out the script in the comments. */
  applyScript(): void {
    this.documents.hasTypedScript = false;
    this.edit("applyScript");
    // That may take commands out of the comments.
    const typed = this.typedAbout.peek();
    void this.settled().then(() => {
      if (this.typedAbout.peek() === typed) this.typedAbout.value = undefined;
    });
  }

  override settled(): Promise<ViewerStatus> {
    return this.inTurn(() => super.settled());
  }

  /** Stops playing while the other game is shown. It is no action of the user's. */
  rest(): void {
    this.playing.value = false;
    this.show((engine) => engine.apply(["pause"])).catch(this.notices.report);
  }

  /** Gives the worker the settings, the canvas's size and the rule files. Inside an effect, it follows them. */
  setUp(): void {
    const viewport = this.screen.viewport.value;
    const actions: Action[] = [
      { limitMemory: this.settings.value.value.memory },
      { trails: trailColours(this.looks.value.theme).length },
      ...(viewport ? [{ resize: viewport }] : []),
    ];
    const ruleFiles = this.ruleFiles.texts.value;
    this.call((engine) => engine.setUp(actions, ruleFiles)).catch(this.notices.report);
    if (this.isReady.peek()) this.invalidate();
  }

  protected override advance(seek: Seek): void {
    if (!this.queue) this.show((engine) => engine.apply([{ seek }])).catch(this.notices.report);
  }

  protected fetchFrame(spare: ArrayBuffer | undefined): Promise<RunnerFrame> {
    return this.call((engine) => engine.frame(spare && transfer(spare, [spare])));
  }

  protected override accept(frame: RunnerFrame): void {
    super.accept(frame);
    const { status, ruleForm = this.ruleForm.peek(), dropped } = frame.overlay ?? {};
    if (status && status.timesForgotten > (this.editor.peek()?.timesForgotten ?? 0)) {
      this.notices.notify("warning", "Memory ran short, so older steps can no longer be undone.");
    }
    [this.editor.value, this.ruleForm.value, this.dropped.value] = [status, ruleForm, dropped];
    if (!status?.pressed) this.graph.add(frame.status);
    this.documents.follow(frame.status);
  }

  private show<Result>(request: Request<Result>): Promise<Result> {
    return this.inTurn(() => {
      this.invalidate();
      return this.call(request);
    });
  }

  /** Sends in order. Later requests need not wait for the reply. */
  private inTurn<Result>(send: () => Promise<Result>): Promise<Result> {
    if (!this.queue) return send();
    const sent = this.queue.then(() => ({ reply: send() }));
    this.holdUntil(sent);
    return sent.then(({ reply }) => reply);
  }

  private holdUntil(done: Promise<unknown>): void {
    const release = () => {
      if (this.queue === queue) this.queue = undefined;
    };
    const queue = done.then(release, release);
    this.queue = queue;
  }

  private async start(): Promise<void> {
    // An engine that cannot start fails here, rather than have the saved work taken for damaged.
    const [facts] = await Promise.all([
      this.call((engine) => engine.facts()),
      this.settings.load(),
      this.ruleFiles.load(),
    ]);
    this.facts.value = facts;
    this.effect(() => this.setUp());
    await this.documents.start();
    await super.settled();
    this.isReady.value = true;
  }

  private recover(reason: string): void {
    this.playing.value = false;
    void this.documents.recover(reason);
  }
}
