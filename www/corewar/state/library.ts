import { type NamedChampion, nameOf } from "./champion";

const SOURCES = import.meta.glob<string>("../../../patterns/corewar/*.s", {
  query: "?raw",
  import: "default",
  eager: true,
});

export interface BuiltIn extends NamedChampion {
  summary: string;
}

/** From the simplest to the strongest. */
const ORDER = ["Ember", "Pulse", "Swarm", "Cuckoo", "Scout", "Nomad", "Mortar", "Tide", "Rampart", "Hydra"];

/** The champions that come with the page. */
export const BUILT_IN: BuiltIn[] = Object.values(SOURCES)
  .map((source) => ({ source, name: nameOf({ source }), summary: /\.comment "(.*)"/.exec(source)?.[1] ?? "" }))
  .sort((a, b) => ORDER.indexOf(a.name) - ORDER.indexOf(b.name));

export function builtIn(...names: string[]): BuiltIn[] {
  return names.flatMap((name) => BUILT_IN.filter((champion) => champion.name === name));
}

/** What a new player starts from. */
export const TEMPLATE = `.name "My champion"
.comment ""

        sti   r1, %:alive, %1
        ld    %0, r2
alive:  live  %0
        zjmp  %:alive
`;
