import { Check } from "lucide-preact";
import type { Comparison, Mark } from "#wasm/corewar-page";
import { Button } from "../../shell/controls/buttons";
import { CountField } from "../../shell/controls/count-field";
import { type FactRow, Facts } from "../../shell/controls/facts";
import { ErrorText } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { counted, formatCount, messageOf } from "../../shell/text";
import type { Parts } from "../parts";
import { LineLink } from "./links";
import type { ResultProps } from "./results";
import { Stale } from "./stale";

/** The numbers that the player in the editor has marked, and the seed. */
export function TunerOptions({ inspector, contests }: Parts<"inspector" | "contests">) {
  const player = inspector.edited.value;
  if (!player) return null;
  const { marks, markProblem, lines } = player;
  if (markProblem) return <ErrorText text={messageOf(markProblem)} />;
  if (marks.length === 0) {
    return (
      <p class="stale">
        <span>
          No number is marked. Put a remark such as <code># tune 1..511</code> after an instruction of{" "}
          <LineLink inspector={inspector} player={player} line={lines[0]?.line ?? 1} />
        </span>
      </p>
    );
  }
  return (
    <>
      <dl class="facts" data-testid="marks">
        {marks.map((mark) => (
          <div key={mark}>
            <dt>
              <LineLink inspector={inspector} player={player} line={mark.line} />
            </dt>
            <dd>
              {mark.value} <span class="soft">{rangeOf(mark)}</span>
            </dd>
          </div>
        ))}
      </dl>
      <CountField
        label="Seed"
        isLive
        value={contests.choices.value.value.seed}
        onChange={(seed) => contests.choices.change({ seed })}
      />
    </>
  );
}

function rangeOf({ low, high, step }: Mark): string {
  return `of ${low} to ${high}${step > 1 ? `, in steps of ${step}` : ""}`;
}

function Score({ label, score }: { label: string; score: Comparison }) {
  return (
    <tr>
      <th scope="row">{label}</th>
      <td>{formatCount(score.battles)}</td>
      <td>{formatCount(score.before)}</td>
      <td>
        <strong>{formatCount(score.after)}</strong>
      </td>
    </tr>
  );
}

export function TunerResults({ record, rules, stale, battle, players }: ResultProps) {
  const [champion] = record.lineup.entrants;
  if (!record.tuning || !champion) return null;
  const { tried, marks, values, tunedAgainst, heldOut, source } = record.tuning;
  const seatOf = (text: string) => players.findIndex((player) => player.source === text);
  const [isChanged, isTaken, seat] = [source !== champion.source, seatOf(source) >= 0, seatOf(champion.source)];
  const changeOf = ({ line, value }: Mark, index: number): FactRow => [
    `Line ${line}`,
    values[index] === value ? `stays ${value}` : `${value} → ${values[index]}`,
  ];
  const take = {
    label: isTaken ? "The new source is seated" : seat < 0 ? "Open the new source" : "Use the new source",
    icon: Check,
    enabled: () => !isTaken,
    run: () => battle.reseat({ kind: "revise", champion, source }),
  };
  return (
    <Section title="Result">
      <p class="soft">
        Tried {counted(tried, "version")} of <bdi>{champion.name}</bdi> under {rules}.
      </p>
      {!isTaken && <Stale reason={stale} />}
      <table class="scores" data-testid="tuner-scores">
        <thead>
          <tr class="caption">
            <th scope="col">Opponents</th>
            <th scope="col">Battles</th>
            <th scope="col">Won before</th>
            <th scope="col">Won after</th>
          </tr>
        </thead>
        <tbody>
          <Score label="Tuned against" score={tunedAgainst} />
          {heldOut && <Score label="Never seen" score={heldOut} />}
        </tbody>
      </table>
      {!isChanged && <p>No better numbers were found. Try wider ranges, more marks or another seed.</p>}
      {isChanged && heldOut && heldOut.after <= heldOut.before && (
        <p>It does no better against the opponents that it never saw, so the gain may not carry over.</p>
      )}
      {isChanged && (
        <>
          <Facts rows={marks.map(changeOf)} testId="tuned-values" />
          <div class="row">
            <Button primary command={take} />
          </div>
        </>
      )}
    </Section>
  );
}
