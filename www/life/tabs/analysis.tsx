import "./analysis.css";
import { Button } from "../../shell/controls/buttons";
import { ErrorText } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { lazy } from "../../shell/lazy";
import { capitalised, counted } from "../../shell/text";
import { filing } from "../commands";
import { brief, exact } from "../numbers";
import { hasSelection, status } from "../state/engine";
import { cancelIdentifying, identification } from "../state/identify";
import { populations } from "../state/population";

const Chart = lazy(() => import("../../shell/controls/chart"));
const SERIES = [{ label: "Population", colour: "--accent" }];

function Facts({ rows, testId }: { rows: [string, string][]; testId: string }) {
  return (
    <dl class="facts" data-testid={testId}>
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Population() {
  const [generations, counts] = populations.value;
  const { generation = "0", population = "0" } = status.value ?? {};
  const label = `Population from generation ${generations[0]} to ${generations.at(-1)}, at most ${Math.max(...counts)}`;
  return (
    <Section title="Population">
      {generations.length > 1 ? (
        <Chart label={label} series={SERIES} data={populations.value} />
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

function Outcome() {
  const outcome = identification.value;
  if (!outcome) return <p class="soft">Finds the period, the speed or the lifespan, and names what is left.</p>;
  if (outcome.stage === "failed") return <ErrorText text={outcome.message} />;
  if (outcome.stage === "running") return <p class="soft">Watched {counted(outcome.generations, "generation")}…</p>;
  const { findings, generation, ofSelection } = outcome;
  return (
    <>
      <div class="finding">
        <strong data-testid="verdict">{findings.headline}</strong>
        <p class="soft">
          {ofSelection ? "The selection" : "The universe"}, from generation {brief(generation)}
        </p>
      </div>
      <Facts testId="facts" rows={findings.facts.map(([name, value]) => [capitalised(name), value])} />
      {findings.census.length > 0 && (
        <Section title="Census">
          <Facts testId="census" rows={findings.census.map(([count, name]) => [name, exact(count)])} />
        </Section>
      )}
    </>
  );
}

export default function AnalysisTab() {
  const label = `Identify the ${hasSelection.value ? "selection" : "universe"}`;
  return (
    <>
      <Population />
      <Section title="Identify">
        <div class="row">
          <Button primary command={{ ...filing.identify, label }} />
          {identification.value?.stage === "running" && (
            <Button command={{ label: "Cancel", run: cancelIdentifying }} />
          )}
        </div>
        <div class="section" aria-live="polite" aria-busy={identification.value?.stage === "running"}>
          <Outcome />
        </div>
      </Section>
    </>
  );
}
