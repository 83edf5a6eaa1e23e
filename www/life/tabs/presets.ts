/** Well-known rules by family, each in its canonical spelling. */
export const PRESETS: Record<string, Record<string, string>> = {
  "Life-like": {
    "Conway's Life": "B3/S23",
    HighLife: "B36/S23",
    "Day & Night": "B3678/S34678",
    Seeds: "B2/S",
    "Life without Death": "B3/S012345678",
    "2×2": "B36/S125",
    Morley: "B368/S245",
    "34 Life": "B34/S34",
    Diamoeba: "B35678/S5678",
    Maze: "B3/S12345",
    Coral: "B3/S45678",
    Anneal: "B4678/S35678",
    Replicator: "B1357/S1357",
  },
  "Non-totalistic": { tlife: "B3/S2-i34q", "Just Friends": "B2-a/S12", Snowflakes: "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e" },
  Generations: {
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
    Frogs: "12/34/3",
    Bombers: "345/24/25",
    Fireworks: "2/13/21",
  },
  "Other neighbourhoods": {
    "Hexagonal Life": "B2/S34H",
    "Hexagonal snow": "B1/S0123456H",
    "Von Neumann parity": "B13/S13V",
  },
};
