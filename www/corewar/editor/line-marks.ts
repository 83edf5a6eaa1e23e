import { RangeSet, type RangeValue, StateEffect, StateField } from "@codemirror/state";

type LineMark<Mark> = [line: number, mark: Mark];

/** Marks on lines, which move with the text until the effect replaces them. */
export function lineMarks<Mark extends RangeValue>(at: "start" | "end" = "start") {
  const replace = StateEffect.define<LineMark<Mark>[]>();
  const field = StateField.define<RangeSet<Mark>>({
    create: () => RangeSet.empty,
    update(marks, { effects, changes, state: { doc } }) {
      const lines: LineMark<Mark>[] | undefined = effects.findLast((effect) => effect.is(replace))?.value;
      if (!lines) return marks.map(changes);
      const inText = lines.filter(([line]) => line <= doc.lines);
      const place = (line: number) => doc.line(line)[at === "start" ? "from" : "to"];
      const ranges = inText.map(([line, value]) => ({ from: place(line), to: place(line), value }));
      return RangeSet.of(ranges, true);
    },
  });
  return { replace, field };
}
