import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { NoticeList } from "./notice-list";
import type { Panel } from "./panel";

export interface Tab {
  id: string;
  label: string;
  /** Rendered only while the tab is shown, so a `lazy` one loads on demand. */
  content: ComponentType;
}

export function SidePanel({ panel, tabs }: { panel: Panel; tabs: Tab[] }) {
  const index = Math.max(
    0,
    tabs.findIndex((tab) => tab.id === panel.selected.value),
  );
  const shown = tabs[index];
  const moveWithArrows = (event: KeyboardEvent) => {
    // Gives the arrow keys back to the game.
    if (event.key === "Escape" && event.target instanceof HTMLElement) event.target.blur();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && tabs.at((index + step) % tabs.length);
    if (next) panel.focus(next.id);
  };
  useLayoutEffect(() => {
    if (panel.wantsFocus.value) document.getElementById(`tab-${shown?.id}`)?.focus();
    panel.wantsFocus.value = false;
  }, [panel.wantsFocus.value, panel, shown]);
  return (
    <aside class="panel" aria-label="Details">
      <div class="tabs" role="tablist" onKeyDown={moveWithArrows}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={`tab-${tab.id}`}
            type="button"
            role="tab"
            aria-selected={tab === shown}
            tabIndex={tab === shown ? 0 : -1}
            onClick={() => panel.show(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      {shown && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div key={shown.id} class="tab-content" role="tabpanel" aria-labelledby={`tab-${shown.id}`} tabIndex={0}>
          <shown.content />
        </div>
      )}
      <NoticeList />
    </aside>
  );
}
