import "./styles/index.css";
import { type ComponentType, render } from "preact";
import { listenForKeys } from "./commands";
import { lazyGame } from "./game";
import { pageNotices, ReportedError } from "./notices";
import { workOffline } from "./offline";
import { followAddress, type Game, game } from "./route";
import { Tooltip } from "./tooltip";

const GAMES: Record<Game, ComponentType> = {
  life: lazyGame(() => import("../life/index")),
  corewar: lazyGame(() => import("../corewar/index")),
};

/** A module whose one function returns a 128-bit vector. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

function App() {
  const Shown = GAMES[game.value];
  return (
    <>
      <Shown />
      <Tooltip />
    </>
  );
}

function Unsupported() {
  return (
    <main class="unsupported">
      <h1>This browser cannot run Zeroplayer</h1>
      <p>
        It needs WebAssembly with SIMD and the JavaScript of 2023, and one is missing or switched off here. A current
        Chrome, Edge, Firefox or Safari has both.
      </p>
    </main>
  );
}

const root = document.getElementById("app") ?? document.body;
// The type checker allows nothing newer than ES2023, of which `toSpliced` was the last part to reach browsers.
if (
  "toSpliced" in Array.prototype &&
  typeof WebAssembly === "object" &&
  WebAssembly.validate(new Uint8Array(SIMD_PROBE))
) {
  addEventListener("unhandledrejection", (event) => {
    // A call that ends with its worker is no fault of the page's.
    if (event.reason instanceof ReportedError) event.preventDefault();
    else pageNotices.report(event.reason);
  });
  followAddress();
  listenForKeys();
  render(<App />, root);
  workOffline();
} else {
  render(<Unsupported />, root);
}
