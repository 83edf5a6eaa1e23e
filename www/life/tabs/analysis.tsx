import "./analysis.css";
import { useEffect, useRef } from "preact/hooks";
import type { Command } from "../../shell/commands";
import { Button } from "../../shell/controls/buttons";
import { Facts } from "../../shell/controls/facts";
import { ErrorText } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { lazy } from "../../shell/lazy";
import { counted } from "../../shell/text";
import { exact } from "../numbers";
import type { Parts } from "../parts";
import type { PopulationGraph } from "../state/population";
import { FindingsView } from "./findings";

const Chart = lazy(() => import("../../shell/controls/chart"));
const SERIES = [{ label: "Population", colour: "--accent" }];

interface Props extends Parts<"player" | "identification" | "opening"> {
  graph: PopulationGraph;
  identify: Command;
}

function Population({ graph, player: { status } }: Pick<Props, "graph" | "player">) {
  const points = graph.points.value;
  const [first = 0n, last = 0n] = [points[0]?.generation, points.at(-1)?.generation];
  // A short stretch far into a run is counted from its start, since its ticks would all read the same.
  const origin = first > 1000n * (last - first) && first > 10_000n ? first : 0n;
  const generations = points.map((point) => Number(point.generation - origin));
  const counts = points.map((point) => point.population);
  const { generation = "0", population = "0" } = status.value ?? {};
  const label = `Population from generation ${first} to ${last}, at most ${Math.max(...counts)}`;
  return (
    <Section title="Population">
      {generations.length > 1 ? (
        <Chart label={label} series={SERIES} data={[generations, counts]} xPrefix={origin ? "+" : ""} />
      ) : (
        <p class="chart-placeholder">Play or step to draw the graph.</p>
      )}
      <Facts
        testId="figures"
        rows={[
          ["Generation", exact(generation)],
          ["Population", exact(population)],
        ]}
      />
    </Section>
  );
}

function Outcome({ identification, opening }: Pick<Props, "identification" | "opening">) {
  const found = identification.outcome;
  const outcome = found.current;
  if (found.value && !outcome) return <p class="soft">The pattern has changed since it was identified.</p>;
  if (!outcome) return <p class="soft">Finds the period, the speed or the lifespan, and names what is left.</p>;
  if (outcome.stage === "failed") return <ErrorText text={outcome.message} />;
  if (outcome.stage === "running") return <p class="soft">Watched {counted(outcome.generations, "generation")}…</p>;
  return <FindingsView {...outcome} identification={identification} opening={opening} />;
}

export default function AnalysisTab({ player, graph, identification, opening, identify }: Props) {
  const stage = identification.outcome.current?.stage;
  const outcome = useRef<HTMLDivElement>(null);
  // On a phone, the graph above it fills the panel.
  useEffect(() => {
    if (stage) outcome.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, [stage]);
  const label = `Identify the ${identification.selection.value ? "selection" : "universe"}`;
  return (
    <>
      <Population graph={graph} player={player} />
      <Section title="Identify">
        <div class="row">
          <Button primary command={{ ...identify, label }} />
          {stage === "running" && <Button command={{ label: "Cancel", run: () => identification.cancel() }} />}
        </div>
        <div ref={outcome} class="section" aria-live="polite" aria-busy={stage === "running"}>
          <Outcome identification={identification} opening={opening} />
        </div>
      </Section>
    </>
  );
}
