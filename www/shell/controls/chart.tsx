import "uplot/dist/uPlot.min.css";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { prefersDark, token, watchSize } from "../environment";

export interface ChartProps {
  /** What the chart shows, for screen readers. */
  label: string;
  /** A colour is a CSS colour or the name of a token, such as "--accent". */
  series: { label: string; colour: string }[];
  /** Fills the gap between the first two series, which are then each interval's greatest and least. */
  band?: boolean;
  /** The rising x values, then the y values of each series. */
  data: [number[], ...number[][]];
  height?: number;
  /** Goes before each label of the x axis. */
  xPrefix?: string;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const tickLabel = (value: number): string => (value < 1e15 ? compact.format(value) : value.toExponential(1));
/** Ticks fall on whole numbers, up to the largest that a float holds. */
const TICK_STEPS = Array.from({ length: 308 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

const LABEL_GAP = 5;

/** The width in CSS pixels of the longest of some labels. */
function widest({ ctx }: uPlot, labels: string[], font: string): number {
  ctx.save();
  ctx.font = font;
  const width = Math.max(0, ...labels.map((label) => ctx.measureText(label).width));
  ctx.restore();
  return Math.ceil(width);
}

function options(
  { series, band, xPrefix = "" }: Pick<ChartProps, "series" | "band" | "xPrefix">,
  element: HTMLElement,
): uPlot.Options {
  // As the browser shows it, which may be larger than the style sheet asks.
  const fontSize = Number.parseFloat(getComputedStyle(element).fontSize);
  const font = `${Math.round(fontSize)}px ${token("--font")}`;
  const longestTick = (chart: uPlot) => widest(chart, ["888.8M", tickLabel(chart.scales.x?.max ?? 0)], font);
  const axis: uPlot.Axis = {
    stroke: token("--text-soft"),
    font,
    gap: LABEL_GAP,
    grid: { stroke: token("--line"), width: 1 },
    ticks: { show: false },
    incrs: TICK_STEPS,
    values: (_, ticks) => ticks.map(tickLabel),
  };
  const lines = series.map(({ label, colour }) => ({
    label,
    stroke: colour.startsWith("--") ? token(colour) : colour,
    width: 1.5,
    points: { show: false },
  }));
  return {
    width: element.clientWidth,
    height: element.clientHeight,
    legend: { show: false },
    cursor: { show: false },
    padding: [fontSize, (chart) => longestTick(chart) / 2 + 1, 0, 0],
    scales: {
      // uPlot never ends its search for ticks in a range so narrow that floats cannot divide it.
      x: { time: false, range: (_, least, most) => [least, Math.max(most, least + Math.max(1, least * 1e-9))] },
      y: { range: (_, __, most) => [0, Math.max(1, most * 1.08)] },
    },
    axes: [
      {
        ...axis,
        values: (_, ticks) => ticks.map((tick) => xPrefix + tickLabel(tick)),
        size: fontSize * 1.3 + LABEL_GAP,
        space: (chart) => longestTick(chart) + 2 * fontSize,
      },
      { ...axis, space: 2.5 * fontSize, size: (chart, labels) => widest(chart, labels ?? [], font) + 2 * LABEL_GAP },
    ],
    series: [{}, ...lines],
    bands: band ? [{ series: [1, 2], fill: lines[0]?.stroke }] : [],
  };
}

/** A line chart that fills its container's width. Import it with `lazy`: uPlot is large. */
export default function Chart({ label, series, band, xPrefix, data, height = 140 }: ChartProps) {
  const container = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);

  // Rebuilt only when its looks change. New data is set below.
  useEffect(() => {
    const element = container.current;
    if (!element) return;
    const chart = new uPlot(options({ series, band, xPrefix }, element), data, element);
    const stopWatching = watchSize(element, () => chart.setSize({ width: element.clientWidth, height }));
    plot.current = chart;
    return () => {
      stopWatching();
      chart.destroy();
    };
  }, [JSON.stringify(series), band, xPrefix, height, prefersDark.value]);

  useEffect(() => plot.current?.setData(data), [data]);

  return <div ref={container} class="chart" role="img" aria-label={label} style={{ height: `${height}px` }} />;
}
