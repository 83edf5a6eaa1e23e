import "uplot/dist/uPlot.min.css";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { prefersDark, token } from "../environment";

export interface ChartProps {
  /** What the chart shows, for screen readers. */
  label: string;
  /** A colour is a CSS colour or the name of a token, such as "--accent". */
  series: { label: string; colour: string }[];
  /** The rising x values, then the y values of each series. */
  data: [number[], ...number[][]];
  height?: number;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const tickLabel = (value: number): string => (value < 1e15 ? compact.format(value) : value.toExponential(1));
/** Ticks fall on whole numbers, up to the largest that a float holds. */
const TICK_STEPS = Array.from({ length: 308 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

function options(series: ChartProps["series"], width: number, height: number): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: token("--text-soft"),
    font: `11px ${token("--font")}`,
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
    width,
    height,
    legend: { show: false },
    cursor: { show: false },
    padding: [8, 14, 0, 0],
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, Math.max(1, most * 1.08)] } },
    axes: [
      { ...axis, size: 24, space: 64 },
      { ...axis, size: 48 },
    ],
    series: [{}, ...lines],
  };
}

/** A line chart that fills its container's width. Import it with `lazy`: uPlot is large. */
export default function Chart({ label, series, data, height = 140 }: ChartProps) {
  const container = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);

  // Rebuilt only when its looks change. New data is set below.
  useEffect(() => {
    const element = container.current;
    if (!element) return;
    const chart = new uPlot(options(series, element.clientWidth, height), data, element);
    const observer = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height }));
    observer.observe(element);
    plot.current = chart;
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [JSON.stringify(series), height, prefersDark.value]);

  useEffect(() => plot.current?.setData(data), [data]);

  return <div ref={container} class="chart" role="img" aria-label={label} style={{ height: `${height}px` }} />;
}
