import type { Variant } from "zeroplayer";
import { CountField } from "../../shell/controls/count-field";
import { SelectField } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { lazy } from "../../shell/lazy";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import { colourOf } from "../state/engine";
import { halt } from "../state/playback";
import { players, processLimit, variant } from "../state/roster";
import { PROCESS_LIMITS } from "../state/setup";
import { useQuery } from "./use-query";

const Chart = lazy(() => import("../../shell/controls/chart"));

const MEASURES = { territory: "Territory, in cells", processes: "Processes" } as const;
const VARIANTS: [Variant, string][] = [
  ["reference", "The reference VM"],
  ["championship2018", "The 2018 championship"],
];

function Charts() {
  const samples = useQuery(() => (api) => api.history()).value ?? [];
  const series = players.value.map((player, seat) => ({ label: player.name.value, colour: colourOf(seat + 1) }));
  return (["territory", "processes"] as const).map((measure) => {
    const values = series.map((_, seat) => samples.map((sample) => sample[measure][seat] ?? 0));
    return (
      <Section key={measure} title={MEASURES[measure]}>
        <Chart
          label={`${MEASURES[measure]}, by cycle`}
          series={series}
          data={[samples.map((it) => it.cycle), ...values]}
        />
        <ul class="legend" data-testid={`legend-${measure}`}>
          {[...series.entries()].map(([seat, { label }]) => (
            <li key={seat} class="row">
              <Badge player={seat + 1} />
              <bdi class="name soft">{label}</bdi> {formatCount(values[seat]?.at(-1) ?? 0)}
            </li>
          ))}
        </ul>
      </Section>
    );
  });
}

function Rules() {
  const chooseVariant = (next: Variant) => {
    halt();
    variant.value = next;
  };
  const chooseLimit = (limit: number) => {
    halt();
    processLimit.value = limit;
  };
  return (
    <Section title="Rules">
      <div class="row">
        <SelectField label="Variant" value={variant.value} choices={VARIANTS} onChange={chooseVariant} />
        <CountField
          label="Process limit"
          least={PROCESS_LIMITS.least}
          most={PROCESS_LIMITS.most}
          value={processLimit.value}
          onChange={chooseLimit}
        />
      </div>
      <p class="soft">
        In 2018, <code>lld</code> loaded 4 bytes rather than 2, and <code>lldi</code> fetched an indirect from any
        distance. A battle that would pass the limit is stopped, with no winner.
      </p>
    </Section>
  );
}

/** The course of the battle so far, and the rules that it is fought under. */
export default function BattleTab() {
  return (
    <>
      <Charts />
      <Rules />
    </>
  );
}
