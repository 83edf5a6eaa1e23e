import { lazy } from "../shell/lazy";
import { Panel } from "../shell/panel";

export const panel: Panel = new Panel([
  { id: "code", label: "Code", content: lazy(() => import("./panels/code")) },
  { id: "debug", label: "Debug", content: lazy(() => import("./panels/debug")) },
  { id: "log", label: "Log", content: lazy(() => import("./panels/log")) },
  { id: "battle", label: "Battle", content: lazy(() => import("./panels/battle")) },
  { id: "shelf", label: "Shelf", content: lazy(() => import("./panels/shelf")) },
  { id: "rank", label: "Rank", content: lazy(() => import("./panels/rank")) },
  { id: "learn", label: "Learn", content: lazy(() => import("./panels/learn")) },
]);
