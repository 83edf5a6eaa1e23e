import type { ComponentType, FunctionComponent } from "preact";
import { lazy } from "./lazy";
import { NoticeList, NoticesContext } from "./notice-list";
import type { Scope } from "./scope";

/** What a game's `createGame` gives the shell. */
export interface RunningGame {
  scope: Scope;
  View: ComponentType;
}

/** A game that is fetched and started when it is first shown, and lives on while the other one is. */
export function lazyGame(load: () => Promise<{ createGame(): RunningGame }>): FunctionComponent {
  const start = async () => {
    const { scope, View } = (await load()).createGame();
    const Shown = () => (
      <NoticesContext.Provider value={scope.notices}>
        <View />
      </NoticesContext.Provider>
    );
    return { default: Shown };
  };
  return lazy(start, NoticeList);
}
