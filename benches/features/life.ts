// Life's features.

import type { PatternFormat } from "zeroplayer";
import type { Feature } from "./feature.ts";
import { converted, fleet, GLIDER, inRule, library, pastes, ruleTable, soup, soupOfCells } from "./patterns.ts";

type Ways = Pick<Feature, "page" | "program" | "npm">;
type Scale = Pick<Feature, "sizes" | "unit" | "expected">;

const linear = (small: number, large: number, unit: string): Scale => {
  return { sizes: [small, large], unit, expected: large / small };
};
const flat = (small: number, large: number, unit: string): Scale => ({ sizes: [small, large], unit, expected: 1 });

const CELLS = linear(90_000, 900_000, "cells");
const FORMATS: PatternFormat[] = ["rle", "cells", "life105", "life106", "matrix", "macrocell", "apgcode"];

const load = (format: PatternFormat): Feature => ({
  name: `Load a soup as ${format}`,
  ...CELLS,
  input: (cells) => ({ texts: [converted(soupOfCells(cells), format)], count: 0 }),
  page:
    ({ life, tools }, _, [file]) =>
    () =>
      new life.Editor().open(tools.unpack(file, "", []).patterns[0]?.text ?? []),
  program: (_, files) => ["life", ...files, "-i", 0, "--format", "macrocell"],
  npm:
    ({ Universe }, _, [file]) =>
    () =>
      Universe.open(file),
});

const save = (format: PatternFormat): Feature => ({
  name: `Save a soup as ${format}`,
  ...CELLS,
  input: (cells) => ({ texts: [soupOfCells(cells)], count: 0, option: format }),
  // The editor hands its cells to the jobs' module, which writes the file.
  page: ({ life, tools }, { option }, [file]) => {
    const editor = new life.Editor();
    editor.open(file);
    return () => tools.Universe.open(editor.save("whole", "macrocell")).save(option as PatternFormat);
  },
  program: (_, files) => ["life", ...files, "-i", 0, "--format", format],
  npm: ({ Universe }, { option }, [file]) => {
    const universe = Universe.open(file);
    return () => universe.save(option as PatternFormat);
  },
});

/** Opens a pattern, with any rule files that follow it, and runs it for `count` generations. */
const RUN: Ways = {
  page:
    ({ life }, { texts, count }, [file]) =>
    () => {
      const editor = new life.Editor();
      editor.setRuleFiles(texts.slice(1));
      editor.open(file);
      editor.apply({ seek: { goTo: `+${count}` } });
      while (editor.work(5));
    },
  program: ({ count }, [file = ""]) => ["life", file, "-i", count, "--format", "macrocell", "--rules", "."],
  npm:
    ({ Universe }, { count }, [file, ...rules]) =>
    () =>
      Universe.open(file, rules).advance(count),
};

const run = (name: string, scale: Scale, text: () => string): Feature => {
  return { name, ...scale, input: (count) => ({ texts: [text()], count }), ...RUN };
};

const timedPastes = (name: string, gap: number, command: (index: number, place: string) => string): Feature => ({
  name: `Timed pastes ${name}`,
  ...linear(1000, 10_000, "pastes"),
  input: (count) => ({ texts: [pastes(count, command)], count: count * gap }),
  ...RUN,
});

const identify = (name: string, scale: Scale, text: (size: number) => string): Feature => ({
  name: `Identify ${name}`,
  ...scale,
  input: (size) => ({ texts: [text(size)], count: 0 }),
  page:
    ({ tools }, _, [file]) =>
    () =>
      new tools.PatternJobs(file).identify(() => {}),
  program: (_, files) => ["life", "--identify", ...files],
  npm:
    ({ Universe }, _, [file]) =>
    () =>
      Universe.open(file).identify(),
});

/** `count` frames of a square about the origin. The option has its radius and the zoom. */
const GIF: Ways = {
  page:
    ({ tools }, { count, option = "" }, [file]) =>
    () => {
      const [radius = "", zoom = ""] = option.split(" ");
      const region = { left: `-${radius}`, top: `-${radius}`, right: radius, bottom: radius };
      const take = { region, isSelection: false, perfect: false, frames: `${count}`, step: "1", zoom, delay: "50" };
      const look = { size: "", gridLines: false, generation: false, labels: false, palette: [0xffffff, 0], trail: [] };
      new tools.PatternJobs(file).planGif({ ...take, ...look }).encode(() => {});
    },
  program: ({ count, option = "" }, files) => {
    const [radius = "", zoom = ""] = option.split(" ");
    return ["life_gif", ...files, `-${radius}`, `-${radius}`, radius, radius, count, zoom, 1, 50, "out.gif"];
  },
};

const zoomedOut = (small: number, large: number): Feature => ({
  name: "A GIF frame of a spacefiller",
  sizes: [small, large],
  unit: "cells to a pixel's side",
  expected: Number(((small / large) ** 2).toFixed(2)),
  input: (side) => {
    return { texts: [converted(library("max"), "macrocell", 2 ** 22)], count: 1, option: `${2 ** 21} ${1 / side}` };
  },
  ...GIF,
});

const BOSCO = "6bo$4b5o$2b5ob2o$b5o3b2o$b4o5bo$4o5b3o$b4o3b3o$b5ob4o$2b8o$3b7o$4b5o!";
const LONG = linear(100_000, 1_000_000, "generations");
const SHORT = linear(100, 1000, "generations");

export const LIFE: Feature[] = [
  ...FORMATS.map(load),
  ...FORMATS.map(save),
  run("Run a 512x512 soup", SHORT, () => soup(512)),
  run("Run a soup under an isotropic rule", SHORT, () => soup(512, "B2-a3/S12-i3")),
  run("Run a soup under Generations", SHORT, () => soup(256, "345/2/4:T512,512")),
  run("Run a soup under LifeHistory", SHORT, () => soup(512, "LifeHistory")),
  run("Run a soup under Larger than Life", SHORT, () => soup(512, "R5,C2,S33-57,B34-45,NM:T512,512")),
  run("Run a gun", { sizes: [1e6, 1e12], unit: "generations", expected: 2 }, () => library("gosper-glider-gun")),
  run("Run a blinker under Larger than Life", LONG, () => inRule("R1,C2,S2-3,B3,NM", "3o!")),
  run("Run Bosco's bug", LONG, () => inRule("R5,C2,S33-57,B34-45,NM", BOSCO)),
  run("Run the R-pentomino on `:T0,1001`", flat(1e6, 1e9, "generations"), () => inRule("B3/S23:T0,1001", "b2o$2o$bo!")),
  run("Run a glider on `:K1001*,997`", flat(1e8, 1e12, "generations"), () => inRule("B3/S23:K1001*,997", GLIDER)),
  {
    name: "Run a 1500x1500 soup for 200 generations",
    ...flat(1, 200, "calls"),
    input: (count) => ({ texts: [soup(1500)], count }),
    page: ({ life }, { count }, [file]) => {
      const editor = new life.Editor();
      editor.open(file);
      return () => {
        for (let call = 0; call < count; call++) {
          editor.apply({ seek: { step: `${200 / count}` } });
          while (editor.work(5));
        }
      };
    },
    program: ({ count }, files) => ["life_gif", ...files, 0, 0, 0, 0, count + 1, 1, 200 / count, 50, "out.gif"],
    npm: ({ Universe }, { count }, [file]) => {
      const universe = Universe.open(file);
      return () => {
        for (let call = 0; call < count; call++) universe.advance(200 / count);
      };
    },
  },
  {
    name: "Play a 1500x1500 soup, and draw each generation in 1600x900 pixels",
    ...linear(20, 200, "generations"),
    input: (count) => ({ texts: [soup(1500)], count }),
    page: ({ life }, { count }, [file]) => {
      const editor = new life.Editor();
      editor.apply({ resize: { size: { x: 1600, y: 900 }, margin: { x: 0, y: 0 }, ratio: 1 } });
      editor.open(file);
      return () => {
        for (let frame = 0; frame < count; frame++) {
          editor.apply({ seek: { play: "1" } });
          while (editor.work(5));
          editor.frame();
        }
      };
    },
  },
  {
    name: "Step back through a 256x256 soup",
    ...linear(50, 500, "steps"),
    input: (count) => ({ texts: [soup(256)], count }),
    page: ({ life }, { count }, [file]) => {
      const editor = new life.Editor();
      editor.open(file);
      editor.apply({ seek: { goTo: `${count}` } });
      while (editor.work(5));
      return () => {
        for (let step = 0; step < count; step++) {
          editor.apply({ seek: "stepBack" });
          while (editor.work(5));
        }
      };
    },
  },
  {
    name: "Set cells one by one",
    ...linear(1000, 10_000, "cells"),
    input: (count) => ({ texts: [], count }),
    page: ({ life }, { count }) => {
      const editor = new life.Editor();
      editor.apply({ resize: { size: { x: 1000, y: 1000 }, margin: { x: 0, y: 0 }, ratio: 1 } });
      editor.apply({ look: { x: "0", y: "0", zoom: 1 } });
      return () => {
        for (let cell = 0; cell < count; cell++) {
          editor.edit({ hover: { x: (cell % 100) * 9, y: Math.floor(cell / 100) * 9 } });
          editor.edit({ press: { tool: "pencil", state: 1 } });
          editor.edit("release");
        }
      };
    },
    npm:
      ({ Universe }, { count }) =>
      () => {
        const universe = new Universe();
        for (let cell = 0; cell < count; cell++) universe.set((cell % 100) * 9, Math.floor(cell / 100) * 9, 1);
      },
  },
  {
    name: "List a soup's cells and set them again",
    ...CELLS,
    input: (cells) => ({ texts: [soupOfCells(cells)], count: 0 }),
    npm:
      ({ Universe }, _, [file]) =>
      () =>
        new Universe().setCells(Universe.open(file).cells()),
  },
  {
    name: "Turn a soup, and paste it",
    ...CELLS,
    input: (cells) => ({ texts: [soupOfCells(cells)], count: 0 }),
    page: ({ life }, _, [file]) => {
      const editor = new life.Editor();
      editor.open(file);
      return () => {
        editor.edit("selectAll");
        editor.edit({ turn: "clockwise" });
        editor.paste(new TextEncoder().encode(editor.copy()), false);
        editor.edit({ enter: { tool: "select", state: 1 } });
      };
    },
    npm: ({ Universe }, _, [file]) => {
      const [universe, other] = [Universe.open(file), Universe.open(file)];
      return () => {
        other.turn("clockwise");
        universe.paste(other, 3, 5, "xor");
      };
    },
  },
  {
    name: "Paste gliders one by one",
    ...linear(1000, 10_000, "pastes"),
    input: (count) => ({ texts: [GLIDER], count }),
    npm:
      ({ Universe }, { count }, [file]) =>
      () => {
        const [universe, glider] = [new Universe(), Universe.open(file)];
        for (let at = 0; at < count; at++) universe.paste(glider, (at % 100) * 9, Math.floor(at / 100) * 9);
      },
  },
  {
    name: "Draw a soup in 1000x1000 pixels, 20 times",
    ...flat(500, 2000, "cells across"),
    // The smaller has a quarter as many cells as there are pixels.
    expected: 4,
    input: (side) => ({ texts: [soup(side)], count: side }),
    page: ({ life }, _, [file]) => {
      const editor = new life.Editor();
      editor.apply({ resize: { size: { x: 1000, y: 1000 }, margin: { x: 0, y: 0 }, ratio: 1 } });
      editor.open(file);
      return () => {
        for (let frame = 0; frame < 20; frame++) {
          editor.apply({ pan: { x: 3, y: 3 } });
          editor.frame();
        }
      };
    },
    npm: ({ Universe }, { count }, [file]) => {
      const universe = Universe.open(file);
      return () => {
        for (let frame = 0; frame < 20; frame++) universe.raster(undefined, count > 1000 ? 1 : 0);
      };
    },
  },
  timedPastes("of blocks", 1, (index, place) => `PASTET ${index + 1} PASTE 2o$2o! ${place}`),
  timedPastes("of blinkers", 7, (index, place) => `PASTET ${7 * index + 1} PASTE 3o! ${place}`),
  timedPastes("of a stream of gliders", 30, (index) => `PASTET ${30 * index + 1} PASTE ${GLIDER} 0 0`),
  timedPastes("that repeat", 2, (index, place) => `PASTET EVERY ${index + 10_000} ${index + 1} PASTE 2o$2o! ${place}`),
  identify("gliders and a block", linear(2000, 20_000, "gliders"), fleet),
  identify("a soup", linear(2000, 20_000, "cells"), soupOfCells),
  identify("a field of blinkers", linear(2000, 20_000, "blinkers"), (count) => {
    return inRule("B3/S23", `${`${"3o3b".repeat(100)}6$\n`.repeat(count / 100)}!`);
  }),
  {
    name: "A GIF of a gun",
    ...linear(100, 1000, "frames"),
    input: (count) => ({ texts: [library("gosper-glider-gun")], count, option: "50 4" }),
    ...GIF,
  },
  zoomedOut(4096, 8192),
  zoomedOut(6007, 3001),
  {
    name: "The memory for a GIF of a glider",
    ...flat(100_000, 1_000_000, "frames"),
    measure: "MB",
    input: (count) => ({ texts: [GLIDER], count, option: "2 1" }),
    program: GIF.program,
  },
  {
    name: "Build words from gliders",
    ...linear(6, 60, "letters"),
    input: (letters) => ({
      texts: [
        "LIFE42"
          .repeat(letters / 6)
          .replace(/(.{12})(?=.)/g, "$1\n")
          .slice(0, letters),
      ],
      count: 0,
    }),
    page:
      ({ tools }, { texts }) =>
      () =>
        tools.buildWords(texts.join(""), () => undefined),
  },
  {
    name: "Search soups",
    ...linear(300, 3000, "soups"),
    input: (count) => ({ texts: [], count }),
    page:
      ({ tools }, { count }) =>
      () =>
        new tools.SoupRunner("B3/S23", "C1").run({ seed: "features", from: 0, count }),
    program: ({ count }) => ["life", "--search", count, "--threads", 1],
  },
  {
    name: "Compile a rule file",
    ...linear(1000, 10_000, "transitions"),
    input: (transitions) => ({ texts: [inRule("Random", "ABC$DEF$GHI!"), ruleTable(transitions)], count: 1 }),
    ...RUN,
  },
];
