import type { Variant } from "zeroplayer";
import { Field, Section } from "../../shell/controls";
import { lazy } from "../../shell/lazy";
import { Badge } from "../badge";
import { CountField } from "../count-field";
import { formatCount } from "../format";
import { colourOf } from "../state/engine";
import { halt } from "../state/playback";
import { PROCESS_LIMITS, players, processLimit, variant } from "../state/roster";
import { useQuery } from "../use-query";

const Chart = lazy(() => import("../../shell/chart"));

const MEASURES = { territory: "Territory, in cells", processes: "Processes" } as const;
const VARIANTS: Record<Variant, string> = { reference: "The reference VM", championship2018: "The 2018 championship" };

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
  const chooseVariant = (next: string) => {
    halt();
    variant.value = next as Variant;
  };
  const chooseLimit = (limit: number | undefined) => {
    if (limit === undefined) return;
    halt();
    processLimit.value = limit;
  };
  return (
    <Section title="Rules">
      <div class="row">
        <Field label="Variant">
          {(control) => (
            <select {...control} value={variant.value} onChange={(event) => chooseVariant(event.currentTarget.value)}>
              {Object.entries(VARIANTS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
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
export default function BattlePanel() {
  return (
    <>
      <Charts />
      <Rules />
    </>
  );
}
