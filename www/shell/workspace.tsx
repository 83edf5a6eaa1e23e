import { Keyboard, PanelRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { type Command, type CommandGroup, useCommands } from "./commands";
import { IconButton } from "./controls/buttons";
import { closeDialog, openDialog, openedDialog } from "./dialogs/opened";
import { lazy } from "./lazy";
import { type Panel, SidePanel } from "./panel";
import { GAME_NAMES, game } from "./route";

const ShortcutSheet = lazy(() => import("./dialogs/shortcut-sheet"));

const showShortcuts: Command = {
  label: "Shortcuts",
  icon: Keyboard,
  keys: ["?"],
  run: () => openDialog(ShortcutSheet),
};

function panelCommand(panel: Panel): Command {
  return {
    label: "Side panel",
    icon: PanelRight,
    keys: ["\\"],
    active: () => panel.open.value,
    run: () => (panel.open.value = !panel.open.value),
  };
}

function GameSwitch() {
  return (
    <nav class="bar games" aria-label="Games">
      <h1>
        <img src="./icon.svg" alt="Zeroplayer" width={26} height={26} />
      </h1>
      {Object.entries(GAME_NAMES).map(([id, name]) => (
        <a key={id} href={`#${id}`} aria-current={id === game.value ? "page" : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

function OpenedDialog() {
  const Shown = openedDialog.value;
  return Shown ? <Shown /> : null;
}

interface Props {
  /** The game's commands, bound to their keys while it is shown. Pass a constant. */
  commands: CommandGroup[];
  panel: Panel;
  /** `Readout`s, at the top. */
  readouts: ComponentChildren;
  /** Buttons at the top right. A phone has room for four. */
  actions: ComponentChildren;
  /** The strip on the left, or above the transport bar on a phone. */
  tools?: ComponentChildren;
  /** The bar at the bottom. */
  transport: ComponentChildren;
  /** The canvas, and whatever else lies under the bars. */
  children: ComponentChildren;
}

/** The layout that both games share. */
export function Workspace({ commands, panel, readouts, actions, tools, transport, children }: Props) {
  const togglePanel = useMemo(() => panelCommand(panel), [panel]);
  const groups = useMemo(() => {
    const tabs = panel.tabs.map(({ id, label }, index) => ({
      label: `${label} tab`,
      keys: [`${index + 1}`],
      run: () => panel.show(id),
    }));
    return [...commands, { title: "Page", commands: [togglePanel, ...tabs, showShortcuts] }];
  }, [commands, panel, togglePanel]);
  useCommands(groups);
  useEffect(() => closeDialog, []);
  return (
    <div class={`workspace ${game.value}`}>
      <main class="stage">
        {children}
        <div class="bars">
          <GameSwitch />
          <div class="bar readouts">{readouts}</div>
          <div class="bar actions">
            {actions}
            <IconButton command={showShortcuts} />
            <IconButton command={togglePanel} />
          </div>
          {tools && (
            <section class="bar tools" aria-label="Tools">
              {tools}
            </section>
          )}
          <section class="bar transport" aria-label="Transport">
            {transport}
          </section>
        </div>
      </main>
      {panel.open.value && <SidePanel panel={panel} />}
      <OpenedDialog />
    </div>
  );
}
