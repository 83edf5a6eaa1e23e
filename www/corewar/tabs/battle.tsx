import type { ComponentType } from "preact";
import type { BattleRules, Dialect } from "#wasm/corewar-page";
import { CountField } from "../../shell/controls/count-field";
import { SelectField, Toggle } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { lazy } from "../../shell/lazy";
import { useNotices } from "../../shell/notice-list";
import { formatCount } from "../../shell/text";
import { Badge } from "../badge";
import { colourOf, describeRules, VARIANTS } from "../format";
import type { Parts } from "../parts";
import { PROCESS_LIMITS } from "../state/formats";
import { useQuery } from "./use-query";

const Chart = lazy(() => import("../../shell/controls/chart"));

const MEASURES = { territory: "Territory, in cells", processes: "Processes" } as const;

type Props = Parts<"roster" | "playback" | "battle" | "looks"> & { PostMortem: ComponentType };

function Charts({ roster, playback }: Parts<"roster" | "playback">) {
  const samples = useQuery(playback, () => (api) => api.history()).value ?? [];
  const series = roster.players.value.map((player, seat) => ({
    label: player.name,
    colour: colourOf(roster.reference.value, seat + 1),
  }));
  return (["territory", "processes"] as const).map((measure) => {
    const values = series.map((_, seat) => samples.map((sample) => sample[measure][seat] ?? 0));
    const cycles = samples.map((sample) => sample.cycle);
    return (
      <Section key={measure} title={MEASURES[measure]}>
        <Chart label={`${MEASURES[measure]}, by cycle`} series={series} data={[cycles, ...values]} />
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

function RulesForm({ roster, playback, battle }: Parts<"roster" | "playback" | "battle">) {
  const { report } = useNotices();
  if (!roster.state.value) return null;
  const { dialect, setup } = roster.state.value;
  const { variant, processLimit, replayRules } = setup;
  const change = (changes: Partial<BattleRules>) => {
    playback.halt();
    roster.changeRules(changes).catch(report);
  };
  const schools = roster.references.value.map((it): [Dialect, string] => [it.dialect, it.school]);
  const convert = (dialect: Dialect) => battle.reseat({ kind: "convert", dialect }).catch(report);
  return (
    <Section title="Rules">
      {replayRules && (
        <p class="stale" data-testid="replay-rules">
          This replay runs under {describeRules(replayRules, roster.reference.value)}. Your own rules, below, hold for
          the next battle.
        </p>
      )}
      <SelectField label="Dialect" value={dialect} choices={schools} onChange={convert} />
      <div class="row">
        {dialect === "42" && (
          <SelectField label="Variant" value={variant} choices={VARIANTS} onChange={(it) => change({ variant: it })} />
        )}
        <CountField
          label="Process limit"
          {...PROCESS_LIMITS}
          isLive
          value={processLimit}
          onChange={(it) => change({ processLimit: it })}
        />
      </div>
      <p class="soft">
        Choosing a dialect converts the sources. In École 42's championship of 2018, <code>lld</code> loaded 4 bytes
        rather than 2, and <code>lldi</code> fetched an indirect from any distance. A battle that would pass the limit
        is stopped, with no winner.
      </p>
    </Section>
  );
}

/** Why the battle ends as it does, its course so far, and the rules that it is fought under. */
export default function BattleTab({ roster, playback, battle, looks, PostMortem }: Props) {
  return (
    <>
      <PostMortem />
      <Charts roster={roster} playback={playback} />
      <RulesForm roster={roster} playback={playback} battle={battle} />
      <Section title="Arena">
        <Toggle
          label="Mark each process in its owner's colour"
          checked={looks.value.value.marksOwners}
          onChange={(marksOwners) => looks.change({ marksOwners })}
        />
      </Section>
    </>
  );
}
