/** 0xRRGGBB. */
export type Colour = number;

export interface Theme {
  name: string;
  background: Colour;
  alive: Colour;
  /** Under a Generations rule, the dying states run through these. */
  dying: Colour[];
  /** The selection, the pointer, and cells that are about to be drawn. */
  accent: Colour;
  /** The colours that a cell leaves behind when it dies, before the background. */
  trail?: Colour[];
}

export const THEMES = {
  paper: {
    name: "Paper",
    background: 0xf7f7f4,
    alive: 0x1a2024,
    dying: [0xd9480f, 0xf2b134, 0xd5e3dc],
    accent: 0x0a8f76,
  },
  night: {
    name: "Night",
    background: 0x0e1116,
    alive: 0xe4f5ef,
    dying: [0x3fd0ab, 0x2f6fd0, 0x2a2252],
    accent: 0x5fe0bd,
  },
  ember: {
    name: "Ember",
    background: 0x120d12,
    alive: 0xfff0c9,
    dying: [0xffa53a, 0xd6403a, 0x47193f],
    accent: 0x6cc8ff,
    trail: [0xd9662b, 0x8c2a3c, 0x3d1838],
  },
  blueprint: {
    name: "Blueprint",
    background: 0x123a6b,
    alive: 0xffffff,
    dying: [0x8fd3ff, 0x1f5a9e],
    accent: 0xffd166,
  },
  ink: { name: "Ink", background: 0xffffff, alive: 0x000000, dying: [0x2457d6, 0xd3e0f7], accent: 0x2457d6 },
} satisfies Record<string, Theme>;

export type ThemeId = keyof typeof THEMES;

/** How many frames a trail lasts. */
const TRAIL_LENGTH = 40;

export const channels = (colour: Colour): [number, number, number] => [colour >> 16, (colour >> 8) & 255, colour & 255];

export function mix(from: Colour, to: Colour, share: number): Colour {
  const target = channels(to);
  return channels(from).reduce(
    (mixed, value, index) => (mixed << 8) | Math.round(value + ((target[index] ?? 0) - value) * share),
    0,
  );
}

export function css(colour: Colour, opacity = 1): string {
  return `rgb(${channels(colour).join(" ")} / ${opacity})`;
}

/** The colour as a pixel of an `ImageData`, seen through a `Uint32Array`. */
export function pixel(colour: Colour, opacity = 255): number {
  const [red, green, blue] = channels(colour);
  return (opacity << 24) | (blue << 16) | (green << 8) | red;
}

/** Evenly spaced colours along a gradient. */
function gradient(stops: Colour[], length: number): Colour[] {
  return Array.from({ length }, (_, index) => {
    const position = (index / Math.max(1, length - 1)) * (stops.length - 1);
    return mix(stops[Math.floor(position)] ?? 0, stops[Math.ceil(position)] ?? 0, position % 1);
  });
}

/** A colour for each of a rule's states. */
export function stateColours(theme: Theme, states: number): Colour[] {
  return [theme.background, theme.alive, ...gradient(theme.dying, states - 2)];
}

/** A colour for each density from 0 to 255. The faintest stands well clear of the background. */
export function densityColours(theme: Theme): Colour[] {
  const strength = (density: number) => (density === 0 ? 0 : Math.min(1, 0.3 + 0.7 * Math.sqrt(density / 100)));
  return Array.from({ length: 256 }, (_, density) => mix(theme.background, theme.alive, strength(density)));
}

/** The colours of a cell that died one frame ago, two frames ago, and so on. */
export function trailColours(theme: Theme): Colour[] {
  return theme.trail ? gradient([...theme.trail, theme.background], TRAIL_LENGTH + 1).slice(0, -1) : [];
}
